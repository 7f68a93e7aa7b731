# What local models need, installed on first use into the user's cache. Sourced by the model-*.sh scripts.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lorimer
conda=$(type -P micromamba mamba conda | head -n 1) || true
mkdir -p "$cache"

die() {
  echo "$*" >&2
  exit 1
}

# Usage: install_once NAME VERSION FUNCTION
# Has FUNCTION fill $cache/NAME, unless that was done for this VERSION.
install_once() (
  local folder=$cache/$1 version=$2 install=$3
  exec 9>"$folder.lock"
  flock 9
  [[ -f $folder/version && $(<"$folder/version") == "$version" ]] && return
  echo "Installing into $folder" >&2
  rm -rf "$folder"
  "$install" "$folder" >&2
  echo "$version" >"$folder/version"
)

conda_create() {
  "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

has_gpu() {
  nvidia-smi --list-gpus &>/dev/null
}

install_llama() {
  [[ -n $conda ]] || die "Put llama.cpp's llama-server on PATH, or install micromamba or conda to fetch it."
  conda_create "$1" "$(has_gpu && echo llama.cpp || echo 'llama.cpp=*=cpu*')"
}

install_convert() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --no-compile --requirement "$root/tools/finetune/requirements-convert.txt"
}

# pip's torch brings gigabytes of CUDA with it; conda-forge has a build without.
install_train() {
  if [[ -n $conda ]] && ! has_gpu; then
    conda_create "$1" python=3.12 pip pytorch-cpu
  else
    python3 -m venv "$1"
  fi
  "$1/bin/pip" install --quiet --no-compile --requirement "$root/tools/finetune/requirements-train.txt"
}

# Usage: run_python convert|train SCRIPT ARGUMENT...
run_python() {
  install_once "$1" "$(<"$root/tools/finetune/requirements-$1.txt")" "install_$1"
  PYTHONPYCACHEPREFIX=$cache/pycache "$cache/$1/bin/python" "$root/tools/finetune/$2" "${@:3}"
}
