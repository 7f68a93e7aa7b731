FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y {{packages}}
COPY . $SRC/{{name}}
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR {{workdir}}
