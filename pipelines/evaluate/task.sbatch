#!/bin/bash
# Usage: sbatch --array=... task.sbatch FOLDER OFFSET
# One task of a job array: FOLDER holds a script for each. A task that stops short of its time limit
# with work left goes back into the queue under its own id, so the jobs that depend on it keep waiting.
set -uo pipefail
folder=$1 offset=$2
needs_more_time=75

unset MAKEFLAGS MAKELEVEL
bash "$folder/$((offset + SLURM_ARRAY_TASK_ID)).sh"
status=$?
((status == needs_more_time)) || exit "$status"

scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" || exit
# Slurm ends this script.
sleep 600
