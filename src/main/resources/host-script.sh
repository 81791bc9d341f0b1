#!/bin/sh
# gpumedic's host script. It reads what a diagnosis needs on one node, and writes it to standard
# output as a .tar.gz. It needs only busybox, and writes nothing but a temporary folder.
#
#   sudo sh host-script.sh [NODE] > node.tar.gz
#   gpumedic diagnose --host-evidence node.tar.gz
#
# GPUMEDIC_ROOT      where the host's / is mounted, when this runs in a container
# GPUMEDIC_PATIENCE  seconds to wait for a command such as a vendor's tool
# shellcheck disable=SC2154 # gpumedic writes the declared lists into this script.
set -u
export LC_ALL=C
umask 077

node=${1:-}
root=${GPUMEDIC_ROOT:-}
root=${root%/}
patience=${GPUMEDIC_PATIENCE:-20}
most_bytes=1048576
newline='
'
IFS=$newline
set -f

k3s=/var/lib/rancher/k3s/agent
rke2=/var/lib/rancher/rke2/agent
host_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/opt/bin:/snap/bin
other_folders=/home/kubernetes/bin:/var/lib/rancher/rke2/bin:/var/lib/rancher/k3s/data/current/bin:/snap/microk8s/current/bin:/var/lib/k0s/bin

# What the playbooks declare. Each list has one item to a line.
# DECLARATIONS

fail() {
  echo "gpumedic host script: $1" >&2
  exit 2
}

# Paths. All are as the host spells them; only $real has $root before it.

# Sets $real. Links are followed here, since an absolute one such as /var/run would leave $root.
resolve() {
  real='' rest=${1#/}/ links=0
  while [ -n "$rest" ]; do
    part=${rest%%/*} rest=${rest#*/}
    case $part in
      '' | .) ;;
      ..) real=${real%/*} ;;
      *)
        if [ -L "$root$real/$part" ] && [ $((links += 1)) -le 40 ]; then
          target=$(readlink "$root$real/$part")
          case $target in /*) real='' ;; esac
          rest=$target/$rest
        else
          real=$real/$part
        fi
        ;;
    esac
  done
  real=$root$real
}

exists() {
  resolve "$1"
  [ -e "${real:-/}" ]
}

# Prints the paths that a glob matches.
expand() {
  case $1 in
    *[*?[]*) ;;
    *) printf '%s\n' "$1" && return ;;
  esac
  fixed=${1%%[*?[]*}
  fixed=${fixed%/*}
  resolve "$fixed"
  set +f
  for match in "$real"${1#"$fixed"}; do
    if [ -e "$match" ] || [ -L "$match" ]; then printf '%s\n' "$fixed${match#"$real"}"; fi
  done
  set -f
}

list() {
  exists "$1" && facts=$(stat -c '%Y %A' "$real") && printf '%s %s\n' "$facts" "$1" >>"$work/listing"
}

# Lists the paths that match each glob, and notes that it looked.
watch_for() {
  for glob; do
    printf '%s\n' "$glob" >>"$work/watched"
    case $glob in
      *[*?[]*) for path in $(expand "$glob"); do list "$path"; done ;;
      *) list "$glob" ;;
    esac
  done
}

# Copies the files that match each glob, or notes why not.
copy() {
  watch_for "$@"
  for glob; do
    for path in $(expand "$glob"); do
      case $path in */../* | [!/]*) continue ;; esac # It would be written outside the bundle.
      if exists "$path" && [ ! -d "$real" ] && [ ! -e "$out/files$path" ]; then copy_one "$path"; fi
    done
  done
}

# By where the links lead, so that no declared path reaches a Secret or a key.
holds_credentials() {
  case ${real#"$root"} in
    */kubelet/pods/* | */secrets/* | */pki/* | */etcd/* | */server/db/* | */.ssh/* | *.key | *_key | /etc/*shadow* | /proc/*/environ) ;;
    *) return 1 ;;
  esac
}

copy_one() {
  if holds_credentials; then
    why='it may hold a credential, and is never copied'
  elif [ ! -f "$real" ]; then
    why='it is not a regular file'
  elif ! head -c $((most_bytes + 1)) "$real" >"$work/copy" 2>/dev/null; then
    why='it cannot be read; the host script must run as root'
  elif size=$(wc -c <"$work/copy") && [ "$size" -gt $most_bytes ]; then
    why='it is huge: over 1 MiB'
  elif [ "$(tr -d '\000' <"$work/copy" | wc -c)" -ne "$size" ]; then
    why='it is binary, not text'
  else
    mkdir -p "$out/files${1%/*}" && mv "$work/copy" "$out/files$1"
    return
  fi
  printf '%s\t%s\n' "$1" "$why" >>"$out/unreadable.txt"
}

# Processes

on_host_itself() {
  [ "$(readlink "$1/ns/pid")" = "$(readlink "$root/proc/1/ns/pid")" ]
}

# NAME GLOB...
is_one_of() {
  candidate=$1
  shift
  for pattern; do
    # shellcheck disable=SC2254 # It is a glob.
    case $candidate in $pattern) return ;; esac
  done
  return 1
}

# A runtime or a plugin inside a pod is not the host's. A driver container's daemons count.
# shellcheck disable=SC2086 # Each line is one name.
is_wanted() {
  if is_one_of "$2" kubelet kubelite containerd dockerd cri-dockerd crio 'k3s*' rke2 k0s; then
    on_host_itself "$1"
  elif is_one_of "$2" $host_daemons; then
    on_host_itself "$1" && ! grep -q kubepods "$1/cgroup"
  else
    is_one_of "$2" $daemons
  fi
}

read_processes() {
  boot=$(sed -n 's/^btime //p' "$root/proc/stat")
  for process in $(expand '/proc/[0-9]*'); do
    process=$root$process
    if ! read -r name <"$process/comm" || ! is_wanted "$process" "$name"; then continue; fi
    ticks=$(sed 's/.*) //' "$process/stat" | cut -d' ' -f20)
    line=$(tr '\000\n' '  ' <"$process/cmdline" | sed -E 's/ *$//; s/(-[a-z-]*(token|secret|secret-key|password|datastore-endpoint)[= ]|^[^ ]*(k3s|rke2) .* -t )[^ ]+/\1<redacted>/g')
    if [ -z "$ticks" ] || [ -z "$line" ]; then continue; fi
    printf '%s %s %s\n' "${process##*/}" $((${boot:-0} + ticks / 100)) "$line"
    case $name in
      containerd | dockerd | crio) tr '\000' '\n' <"$process/environ" | sed -n 's/^PATH=//p' >>"$work/paths" ;;
    esac
  done
}

# PROGRAM FLAG: prints the flag's value for each such process.
flag_of() {
  awk -v program="$1" -v flag="$2" '$3 ~ "(^|/)" program "$" {
    for (i = 4; i <= NF; i++) {
      if ($i == flag) print $(i + 1)
      else if (index($i, flag "=") == 1) print substr($i, length(flag) + 2)
    }
  }' "$commands/processes.txt" | tr -d "\"'"
}

# Configuration

# KEYS FILE...: prints the quoted strings of those keys in TOML or JSON, lists included, and
# the placeholders of templates left out.
values_of() {
  keys=$1
  shift
  [ $# -gt 0 ] || return 0
  awk -v key="(^|[^A-Za-z_-])($keys)[\"']?[ \t]*[=:]" '
    FNR == 1 { open = 0 }
    /^[ \t]*#/ { next }
    {
      line = $0
      while (open || match(line, key)) {
        if (!open) line = substr(line, RSTART + RLENGTH)
        if (line ~ /^[ \t]*\[/) open = 1
        if (!match(line, /"[^"]*"|\047[^\047]*\047|\]|#/)) break
        found = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        if (found == "#") break
        if (found == "]") open = 0
        else if (found !~ /[{}]/) print substr(found, 2, length(found) - 2)
      }
    }' "$@"
}

# Takes .. out of an absolute path, by its spelling alone, as containerd does.
clean() {
  printf '%s\n' "$1" | sed -E -e ':again' -e 's#/\.?/#/#' -e 't again' -e 's#(/[^/]+)?/\.\./#/#' -e 't again'
}

# Copies containerd's files, and what they import, and what that imports.
copy_with_imports() {
  seen=$newline
  while [ $# -gt 0 ]; do
    wanted=$1
    shift
    case $seen in *"$newline$wanted$newline"*) continue ;; esac
    seen=$seen$wanted$newline
    copy "$wanted"
    for file in $(expand "$wanted"); do
      [ -f "$out/files$file" ] || continue
      for import in $(values_of imports "$out/files$file"); do
        case $import in /*) ;; *) import=${file%/*}/$import ;; esac
        set -- "$@" "$(clean "$import")"
      done
    done
  done
}

# shellcheck disable=SC2046,SC2086 # Each line is one path.
read_configuration() {
  copy /etc/os-release /proc/sys/kernel/osrelease /proc/modules /proc/uptime /sys/kernel/security/lockdown \
    /proc/sys/fs/inotify/max_user_instances
  copy /var/lib/kubelet/config.yaml /var/snap/microk8s/current/args/kubelet $(flag_of kubelet --config)
  copy /var/lib/gpumedic/pending
  copy /etc/docker/daemon.json $(flag_of dockerd --config-file)
  copy /etc/crio/crio.conf $(flag_of crio --config) $(flag_of crio -c) '/etc/crio/conf.d/*'
  for folder in /etc/crio/crio.conf.d $(flag_of crio --config-dir) $(flag_of crio -d) $(flag_of kubelet --config-dir); do
    copy "$folder/*" "$folder/.[!.]*" "$folder/*/*"
  done
  copy_with_imports /etc/containerd/config.toml $(flag_of containerd --config) $(flag_of containerd -c) \
    '/etc/containerd/conf.d/*' '/etc/containerd/config.d/*' '/etc/containerd/*.d/*.toml' \
    "$k3s/etc/containerd/config.toml" "$k3s/etc/containerd/*.tmpl" "$k3s/etc/containerd/*.d/*.toml" \
    "$rke2/etc/containerd/config.toml" "$rke2/etc/containerd/*.tmpl" "$rke2/etc/containerd/*.d/*.toml" \
    /var/snap/microk8s/current/args/containerd.toml /var/snap/microk8s/current/args/containerd-template.toml \
    /etc/k0s/containerd.toml '/etc/k0s/containerd.d/*.toml' /run/k0s/containerd-cri.toml \
    /etc/cri/containerd.toml /etc/cri/conf.d/cri.toml '/etc/cri/conf.d/[1-9]*.part'
  copy $copied_files
  configuration=$(find "$out/files" -type f)
  for folder in /etc/cdi /var/run/cdi $(values_of cdi_spec_dirs $configuration); do
    copy "$folder/*.yaml" "$folder/*.json"
  done
}

# Programs, libraries and devices

# /bin is often a link to /usr/bin: a folder is searched once, under its first name.
distinct_folders() {
  reals=$newline
  for folder; do
    exists "$folder" || continue
    case $reals in *"$newline$real$newline"*) continue ;; esac
    reals=$reals$real$newline
    printf '%s\n' "$folder"
  done
}

# shellcheck disable=SC2046,SC2086 # Each line is one path.
read_programs() {
  folders=$(distinct_folders $({ echo "$host_path:$other_folders"; cat "$work/paths"; } | tr : '\n' | grep '^/'))
  named=$(values_of 'BinaryName|runtime_path|path' $configuration | sort -u)
  for folder in $(distinct_folders $folders $program_folders); do
    for program in containerd dockerd docker cri-dockerd crio k3s rke2 runc crun $programs $(echo "$named" | grep -v /); do
      watch_for "$folder/$program"
    done
  done
  watch_for $(echo "$named" | grep '^/')
  for top in '' $library_roots /usr/local/glibc /usr/local; do
    exists "$top/" || continue
    for folder in $(distinct_folders "$top/usr/lib" "$top/usr/lib64" "$top/lib" "$top/lib64"); do
      for library in $library_names; do watch_for "$folder/$library" "$folder/*/$library"; done
    done
  done
  watch_for $listed_files '/dev/accel/*' '/dev/dri/render*' '/var/lib/kubelet/device-plugins/*' \
    '/etc/containers/oci/hooks.d/*' '/run/containers/oci/hooks.d/*' '/usr/share/containers/oci/hooks.d/*'
  set -- -name ''
  for module in $module_names; do
    printf '%s\n' "/lib/modules/**/$module.ko*" >>"$work/watched"
    set -- "$@" -o -name "$module.ko*"
  done
  if exists /lib/modules; then
    modules=$real
    find "$modules/" "$@" | while read -r module; do list "/lib/modules/${module#"$modules"/}"; done
  fi
}

read_pci() {
  for device in $(expand '/sys/bus/pci/devices/*'); do
    device=$root$device driver=-
    [ ! -L "$device/driver" ] || driver=$(readlink "$device/driver")
    read -r vendor <"$device/vendor" && read -r model <"$device/device" && read -r class <"$device/class" &&
      echo "${device##*/} $vendor $model $class ${driver##*/}"
  done
}

# Commands. They come last, since a vendor's tool may load the module that /proc/modules lacked.

# PROGRAM [FOLDERS]: sets $program to where the host has it.
locate() {
  for folder in $folders ${2:-}; do
    case $1 in /*) program=$1 ;; *) program=$folder/$1 ;; esac
    if exists "$program" && [ -x "$real" ]; then return; fi
  done
  return 1
}

# NAME COMMAND...: starts it in the background. On a sick GPU it may never end, nor die.
start() {
  name=$1
  shift
  : >"$commands/$name.txt"
  (
    "$@" >"$work/$name.out" 2>&1 &
    echo $! >"$work/$name.pid"
    wait $!
    echo $? >"$work/$name.status"
  ) </dev/null >/dev/null 2>&1 &
  started=$started$name$newline
}

# NAME LIBRARIES PROGRAM ARGUMENT...
start_on_host() {
  name=$1 libraries=$2
  shift 2
  [ -z "$root" ] || set -- "$(command -v chroot)" "$root" "$@"
  start "$name" env "PATH=$host_path" "LD_LIBRARY_PATH=$libraries" "$@"
}

not_installed() {
  echo "$2: not found" >"$commands/$1.txt"
  echo 127 >"$commands/$1.exit"
}

cri_endpoint() {
  flag_of kubelet --container-runtime-endpoint
  # shellcheck disable=SC2086 # Each line is one path.
  [ -z "$configuration" ] || sed -n 's/.*containerRuntimeEndpoint.*\(unix:[^", ]*\).*/\1/p' $configuration
  for socket in /run/k3s/containerd/containerd.sock /run/k0s/containerd.sock /var/snap/microk8s/common/run/containerd.sock \
    /run/crio/crio.sock /run/cri-dockerd.sock /run/containerd/containerd.sock; do
    if exists $socket; then echo "unix://$socket"; fi
  done
}

# NAME DRIVER_ROOT FOLDERS PROGRAM ARGUMENT...
start_declared() {
  name=$1 driver_root=$2 own=$3 wanted=$4
  shift 4
  if locate "$wanted" "$own"; then
    case $newline$own$newline in
      *"$newline$folder$newline"*) start_on_host "$name" "${folder%/*}/lib64" "$program" "$@" ;;
      *) start_on_host "$name" '' "$program" "$@" ;;
    esac
  elif [ -n "$driver_root" ] && exists "$driver_root/usr/bin/$wanted" && exists "$driver_root"; then
    start "$name" chroot "$real" "/usr/bin/$wanted" "$@"
  else
    not_installed "$name" "$wanted"
  fi
}

start_runtime_tools() {
  endpoint=$(cri_endpoint | head -n 1)
  if locate crictl; then
    start_on_host cri-info '' "$program" ${endpoint:+"--runtime-endpoint=$endpoint"} info
  else
    not_installed cri-info crictl
  fi
  if ! locate docker; then
    not_installed docker-info docker
  elif grep -Eq '^[0-9]+ [0-9]+ ([^ ]*/)?dockerd( |$)' "$commands/processes.txt"; then # Its socket would start a stopped one.
    start_on_host docker-info '' "$program" info --format '{{json .}}'
  fi
  if exists $k3s/containerd/containerd.log || exists $rke2/containerd/containerd.log; then
    start runtime-log tail -n 200 "$real"
  elif locate journalctl; then
    # Failing pods fill the last 200 lines within a minute, and what a runtime makes of its configuration is in its first.
    since=$(awk '$3 ~ "(^|/)(containerd|crio|dockerd)$" && $2 > last { last = $2 } END { print last }' "$commands/processes.txt")
    # shellcheck disable=SC2016 # The inner shell expands them.
    start_on_host runtime-log '' /bin/sh -c 'since=$1; shift; last=$("$@" --lines 200) || exit
      { [ -z "$since" ] || "$@" --since "@$since" | head -n 100; [ -z "$last" ] || printf "%s\n" "$last"; } | awk "!seen[\$0]++"' \
      sh "$since" "$program" --no-pager --quiet --boot -u containerd -u crio -u docker -u cri-docker -u snap.microk8s.daemon-containerd
  else
    not_installed runtime-log journalctl
  fi
}

collect_commands() {
  deadline=$(($(date +%s) + patience))
  for name in $started; do
    until [ -s "$work/$name.status" ] || [ "$(date +%s)" -gt $deadline ]; do sleep 0.05 2>/dev/null || sleep 1; done
    status=124
    if [ -s "$work/$name.status" ]; then read -r status <"$work/$name.status"; else kill -9 "$(cat "$work/$name.pid")"; fi
    [ "$status" -eq 0 ] || echo "$status" >"$commands/$name.exit"
    if [ "$name" = kernel-log ] && [ "$status" -eq 0 ]; then
      grep -iF -e "$kernel_words" "$work/$name.out" | tail -n 2000
    else
      head -c $((8 * most_bytes)) "$work/$name.out"
    fi >"$commands/$name.txt"
  done
}

node_name() {
  { flag_of kubelet --hostname-override; flag_of k3s --node-name; flag_of rke2 --node-name; uname -n; } |
    head -n 1 | tr '[:upper:]' '[:lower:]'
}

[ ! -t 1 ] || fail 'the output is a .tar.gz; add "> node.tar.gz"'
case $node in -* | .* | *[!a-z0-9.-]*) fail "\"$node\" is not the name of a node" ;; esac
[ -d "$root/proc/1" ] || fail "$root/proc is not there; GPUMEDIC_ROOT must be the host's /"
# Anyone else cannot see into some folders, and what is hidden would pass for missing.
[ "$(id -u)" -eq "$(stat -c %u "$root/proc/1")" ] || fail 'run it as root'
work=$(mktemp -d) || fail 'there is no room for a temporary folder; set TMPDIR'
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM
out=$work/host commands=$work/host/commands started=''
mkdir -p "$out/files" "$commands" "$work/bundle/hosts"
touch "$work/listing" "$work/paths"

{
  read_processes >"$commands/processes.txt"
  read_pci >"$commands/pci.txt"
  read_configuration
  read_programs
  start kernel-log dmesg
  start_declared_commands
  start_runtime_tools
  collect_commands
} 2>/dev/null

sort -u -k 3 "$work/listing" >"$commands/listing.txt"
sort -u "$work/watched" >"$out/watched.txt"
mv "$out" "$work/bundle/hosts/${node:-$(node_name)}"
echo "{\"format\": 1, \"collectedAt\": \"$(date -u +%Y-%m-%dT%H:%M:%SZ)\"}" >"$work/bundle/bundle.json"
tar -C "$work/bundle" -cf - bundle.json hosts | gzip
