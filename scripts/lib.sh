# shellcheck shell=bash
# Sourced by demo and test: gets the programs that they lack, into a cache
# folder that is safe to delete.

# The product keeps its builds in this folder's builds/, or nowhere if it is "off".
cache=${OCLCC_CACHE:-off}
[[ $cache != off ]] || cache=${XDG_CACHE_HOME:-$HOME/.cache}/oclcc
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
left_out=()

have() { command -v "$1" >/dev/null; }

step() { printf '\n== %s\n' "$*"; }

# leave_out WHAT ADVICE notes something that cannot be done here. Under
# OCLCC_TEST_STRICT=1 that is a failure.
leave_out() {
  if [[ ${OCLCC_TEST_STRICT:-} == 1 ]]; then
    echo "error: cannot do $1: $2" >&2
    exit 1
  fi
  left_out+=("$1: $2")
}

report_left_out() {
  if ((${#left_out[@]})); then
    step "Left out"
    printf -- '- %s\n' "${left_out[@]}"
  fi
}

# from_conda NAME PACKAGE... makes the environment $cache/NAME unless it is
# there with those packages, and fails if it cannot.
from_conda() {
  local prefix=$cache/$1 installer
  shift
  [[ $(cat "$prefix/.packages" 2>/dev/null) == "$*" ]] && return
  for installer in micromamba mamba conda; do
    have "$installer" || continue
    echo "Installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    if "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >"$prefix.log" 2>&1; then
      echo "$*" >"$prefix/.packages"
      return
    fi
    tail -n 15 "$prefix.log" >&2
    return 1
  done
  return 1
}

# how_to_get PACKAGE is advice for when from_conda has failed.
how_to_get() {
  if have micromamba || have mamba || have conda; then
    echo "conda-forge's $1 could not be installed here (see the logs in $cache)"
  else
    echo "install $1, or put micromamba, mamba or conda on the PATH and run this again"
  fi
}

# need_program PROGRAM PACKAGE puts PROGRAM on the PATH, or fails.
need_program() {
  have "$1" && return
  from_conda "$2" "$2" || return
  PATH=$PATH:$cache/$2/bin
}

# install_runtime intel|pocl installs a CPU runtime with its own loader.
install_runtime() {
  [[ $(uname -s) == Linux ]] || return
  case $1 in
    intel) [[ $(uname -m) == x86_64 ]] && from_conda intel intel-opencl-rt ocl-icd opencl-headers ;;
    pocl) from_conda pocl pocl-cpu llvm-spirv-19 ocl-icd opencl-headers ;;
  esac
}

# with_sdk NAME COMMAND... runs COMMAND with that runtime's headers and loader, which a C host needs.
with_sdk() {
  local prefix=$cache/$1 sdk=$cache/$1/sdk
  shift
  # The environment's other headers and libraries must not hide the system's.
  mkdir -p "$sdk"
  ln -sf "$prefix/include/CL" "$prefix"/lib/libOpenCL.so* "$sdk/"
  CPATH=$sdk${CPATH:+:$CPATH} \
    LIBRARY_PATH=$sdk${LIBRARY_PATH:+:$LIBRARY_PATH} \
    LD_LIBRARY_PATH=$sdk${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    "$@"
}

# with_runtime NAME COMMAND... is with_sdk, with only that runtime's device.
with_runtime() { OCL_ICD_VENDORS=$cache/$1/etc/OpenCL/vendors with_sdk "$@"; }
