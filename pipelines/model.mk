# Local models: serving one, and tuning one to mutate inputs.

packages.model := python3-venv curl
packages.model-tests := bats jq

.PHONY: llm-server llm-stop finetune test-llm
llm-server: packages-model ## Serve a local model on loopback (BASE_MODEL, ADAPTER)
	$(ROOT)/pipelines/model-server.sh start

llm-stop: ## End the local model's server
	$(ROOT)/pipelines/model-server.sh stop

finetune: packages-model tools ## Tune the local model on what the batch NAME found in PROJECT
	$(ROOT)/pipelines/model-finetune.sh

test-llm: packages-model+batches+model-tests tools ## Run the tests that need a real model
	bats --timing --print-output-on-failure $(ROOT)/tests/llm
