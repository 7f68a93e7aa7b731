FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y {{packages}}
{{#patched}}# The harnesses were proven on Debian's package of this release, {{version}}.
{{/patched}}{{#archive}}RUN mkdir {{name}} && curl -fsSL -o source.tar {{archive}} && \
    tar -xf source.tar -C {{name}} --strip-components=1 && rm source.tar
{{/archive}}{{#mercurial}}RUN hg clone {{#revision}}--updaterev={{revision}} {{/revision}}{{repository}} {{name}}
{{/mercurial}}{{#git}}{{#revision}}RUN git clone {{repository}} {{name}} && \
    git -C {{name}} checkout {{revision}} && \
    git -C {{name}} submodule update --init --recursive
{{/revision}}{{^revision}}RUN git clone --depth 1 --recurse-submodules {{repository}} {{name}}
{{/revision}}{{/git}}COPY . $SRC/
WORKDIR {{workdir}}
