{{> licence.txt}}
FROM gcr.io/oss-fuzz-base/base-builder:v1
RUN apt-get update && apt-get install -y {{packages}}
COPY . $SRC/{{name}}
COPY .clusterfuzzlite/ $SRC/
WORKDIR {{name}}
