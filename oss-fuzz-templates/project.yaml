{{#homepage}}homepage: {{homepage}}
{{/homepage}}{{#main_repo}}main_repo: {{main_repo}}
{{/main_repo}}{{^main_repo}}# No public address of the sources is known.
main_repo: {{placeholder}}
{{/main_repo}}language: {{language}}
# Before submitting, add primary_contact: the e-mail address of one of the project's committers.
base_os_version: ubuntu-24-04
sanitizers: [address]
fuzzing_engines: [libfuzzer]
