# Local models: serving one, and tuning one to mutate inputs.

packages.model := python3-venv curl

.PHONY: llm-server llm-stop
llm-server: packages-model ## Serve a local model on loopback (BASE_MODEL, ADAPTER, LLM_PORT, LLM_THREADS)
	$(ROOT)/pipelines/model-server.sh start

llm-stop: ## End the local model's server
	$(ROOT)/pipelines/model-server.sh stop
