url: http://127.0.0.1:8000/v1
key_variable: VLLM_API_KEY
grammar_field: /structured_outputs/grammar
extra: '{"chat_template_kwargs": {"enable_thinking": false}}'
parallel: 16
