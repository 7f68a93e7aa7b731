#!/bin/bash -eu
SRC=$PWD/{{folder}} bash -eux {{folder}}/build.sh
