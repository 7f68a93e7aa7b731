# The settings of `make evaluate`: the full experiment. A file given as CONFIG=file is read over this one,
# and Make's variables over both. docs/batches.md describes every key.

# Empty: every project of the dataset.
projects: []
harness_sets: [generated]
modes: [aflpp, llm-mutated]
trials: 5
duration: 24h
duration_for: set
bare: false
seed: 1

# For llm-mutated. Without llm or llm_url, each trial runs a local model on a core of its own.
model:
  llm: ""
  llm_url: ""
  llm_model: ""
  base_model: ""
  adapters: ""

executor: local
slurm:
  partition: ""
  account: ""
  memory: ""
  time_limit: ""
  max_jobs: 0
