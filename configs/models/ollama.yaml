url: http://127.0.0.1:11434/v1
key_variable: OLLAMA_API_KEY
# Ollama cuts a longer prompt without a word. Raise this together with its OLLAMA_CONTEXT_LENGTH.
context: 4096
max_output: 1024
extra: '{"reasoning_effort": "none"}'
parallel: 1
timeout: 1800
