url: https://api.deepseek.com/v1
model: deepseek-flash
key_variable: DEEPSEEK_API_KEY
needs_key: true
context: 64000
max_output: 8192
extra: '{"thinking": {"type": "disabled"}}'
parallel: 8
timeout: 900  # A busy server holds a request for up to ten minutes.
