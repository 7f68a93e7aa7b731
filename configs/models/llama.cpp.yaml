# Also the server that `make llm-server` starts.
url: http://127.0.0.1:8080/v1
key_variable: LLAMA_API_KEY
context: 16384
max_output: 2048
grammar_field: /grammar
extra: '{"chat_template_kwargs": {"enable_thinking": false}}'
parallel: 1
timeout: 1800  # On a CPU, reading a long prompt takes minutes.
