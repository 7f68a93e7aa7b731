url: https://api.openai.com/v1
model: gpt-5
needs_key: true
context: 128000
max_output: 16384  # Reasoning counts against it.
max_output_field: max_completion_tokens
fixed_temperature: true
parallel: 8
# US dollars. Check them against your own tariff.
input_price: 1.25
output_price: 10
