# shellcheck shell=sh
# Changes files on a node and restarts the service that reads them. It runs on the host, apart from
# any pod, and puts everything back unless it is told in time that a new pod has started: a node
# whose runtime starts no pod cannot be reached to be repaired. It runs after host-files.sh.
#
#   look SERVICE PATH...        print the running job, if any, what a restart would end, and each
#                               file in base64
#   start ID SERVICE SECONDS SCRIPT [PATH SUM CONTENT]...
#                               stage the job and leave it running; a second start does nothing
#   run ID                      the job itself
#   decide ID keep|restore      the first decision stands; a job that was killed is resumed
#   resume ID                   end a job that was killed: restore, unless it was told to keep
#   boot ID                     the same before the service has started, so with no restart
#   status ID                   print the state, then the end of the job's log
#
# SUM is the SHA-256 that the file must still have. SCRIPT and CONTENT are base64. "-" is no file.
set -u
jobs=/var/lib/gpumedic/jobs
claims=/run/gpumedic
pending=/var/lib/gpumedic/pending # names the job that may yet put its files back
boot_unit=/etc/systemd/system/gpumedic-restore.service
boot_link=/etc/systemd/system/multi-user.target.wants/gpumedic-restore.service

# Prints the id of a running job other than this process. A dead job's claim counts for nothing.
rival() {
  for claim in "$claims"/*; do
    pid=${claim##*/}
    if [ "$pid" != $$ ] && grep -q gpumedic "/proc/$pid/cmdline" 2>/dev/null; then
      cat "$claim" && return
    fi
  done
  return 1
}

has_systemd() { [ -d /run/systemd/system ]; }

property() { systemctl show -p "$1" -- "$2" 2>/dev/null | sed -n "s/^$1=//p"; }

# CRI-O's and the kubelet's cgroups hold no container's parent process; containerd's does.
may_hold_containers() {
  group=$(property ControlGroup "$1")
  [ -n "$group" ] || return 0
  grep -lE '^(containerd-shim|conmon)' /proc/[0-9]*/comm 2>/dev/null | while read -r name; do
    cat "${name%/comm}/cgroup" 2>/dev/null
  done | sed 's|$|/|' | grep -qF "/${group##*/}/"
}

# Prints the unit's KillMode if a restart would kill containers with it.
fatal_kill_mode() {
  mode=$(property KillMode "$1")
  case $mode in
    process | none) ;;
    '') ! has_systemd || echo unknown ;;
    *) ! may_hold_containers "$1" || echo "$mode" ;;
  esac
}

look() {
  echo "running $(rival)"
  [ -z "$1" ] || echo "kill-mode $(fatal_kill_mode "$1")"
  if [ "$1" = docker ]; then
    echo "live-restore $(docker info --format '{{.LiveRestoreEnabled}}' 2>/dev/null)"
  fi
  shift
  for path; do
    if [ -e "$path" ]; then
      content=$(base64 <"$path") || exit 1
      echo "file $(printf %s "$content" | tr -d '\n')"
    else
      echo "file -"
    fi
  done
}

set_state() { echo "$1" >"$job/state.new" && mv -f "$job/state.new" "$job/state"; }

decode() { printf %s "$1" | base64 -d >"$2"; }

stage() {
  printf %s "$1" >"$job/service" && echo "$2" >"$job/seconds" && decode "$3" "$job/job.sh" || return
  shift 3
  number=0
  while [ $# -gt 0 ]; do
    number=$((number + 1))
    file=$job/file-$number
    mkdir "$file" && printf %s "$1" >"$file/path" && echo "$2" >"$file/sum" || return
    [ "$3" = - ] || decode "$3" "$file/new" || return
    shift 3
  done
}

start() {
  [ ! -d "$job" ] || return 0
  if ! why=$({ mkdir -p "$job" && stage "$@" && set_state staged; } 2>&1); then
    printf 'unwritable\n%s\n' "$why"
    exit 0
  fi
  detach run || set_state tied
}

detach() {
  if has_systemd && command -v systemd-run >/dev/null; then
    systemd-run --quiet --unit "gpumedic-$id-$1" /bin/sh "$job/job.sh" "$1" "$id" >>"$job/log" 2>&1
  else
    cat /proc/self/cgroup >"$job/pod-cgroups"
    setsid /bin/sh "$job/job.sh" "$1" "$id" </dev/null >/dev/null 2>&1 &
  fi
}

# A process in the pod's cgroups dies with the pod. This joins those of the host's first process.
leave_pod() {
  [ -f "$job/pod-cgroups" ] || return 0
  while IFS=: read -r _ controllers group; do
    hierarchy=/sys/fs/cgroup/${controllers#name=}
    [ -n "$controllers" ] || [ ! -d /sys/fs/cgroup/unified ] || hierarchy=/sys/fs/cgroup/unified
    [ ! -f "$hierarchy$group/cgroup.procs" ] || echo $$ >"$hierarchy$group/cgroup.procs"
  done </proc/1/cgroup
  ! grep -Fxf "$job/pod-cgroups" "/proc/$$/cgroup" | grep -vFxf /proc/1/cgroup
}

is_unchanged() {
  sum=-
  [ ! -e "$path" ] || sum=$(sha256sum <"$path")
  [ "${sum%% *}" = "$(cat "$file/sum")" ] || { echo "$path has changed" && return 1; }
}

is_pending() { [ "$(cat "$pending" 2>/dev/null)" = "$id" ]; }

# From here on a power cut leads to a restore. The unit counts from the next boot, and systemd is
# not reloaded for it: a reload can take the GPUs from running containers.
mark_pending() {
  echo "$id" >"$pending" && flush "$job"/* "$job" "$jobs" "$pending" "${pending%/*}" || return
  has_systemd || return 0
  mkdir -p "${boot_link%/*}" && cat >"$boot_unit" <<UNIT || return
[Unit]
Description=Take back gpumedic's unconfirmed change $id
RequiresMountsFor=$job
Before=${service:+${service%.service}.service} kubelet.service k0sworker.service k0scontroller.service
[Service]
Type=oneshot
ExecStart=/bin/sh $job/job.sh boot $id
TimeoutStartSec=120
[Install]
WantedBy=multi-user.target
UNIT
  chmod 644 "$boot_unit" && ln -sf "$boot_unit" "$boot_link" && flush "$boot_unit" "${boot_unit%/*}" "${boot_link%/*}"
}

# Goes on past a failure, so that as much as possible is put back.
put_back() { (is_unchanged >/dev/null) || install_as "$file/backup" || whole=no; }

# Long after the job was killed, someone may have mended the file by hand. That stays.
put_back_ours() {
  if [ -f "$path" ] && ! (is_unchanged >/dev/null) && [ "$(sha256sum <"$path")" != "$(sha256sum 2>/dev/null <"$file/new")" ]; then
    echo "$path was edited since, and stays as it is"
    whole=no
  else
    put_back
  fi
}

is_shutting_down() { [ "$(systemctl is-system-running 2>/dev/null)" = stopping ]; }

decide() { ln -s "$1" "$job/decision" 2>/dev/null && flush "$job"; }

is_kept() { [ "$(readlink "$job/decision")" = keep ]; }

is_decided() { [ -L "$job/decision" ]; }

# Gives the restart its time, and then the confirmation as much again.
await_decision() {
  waited=0
  until is_decided; do
    if [ -e "$job/restarted" ]; then
      rm "$job/restarted" && set_state waiting
      waited=0
    fi
    if [ "$waited" -ge "$seconds" ]; then
      decide restore && echo "no new pod was confirmed within $seconds s"
    else
      sleep 1
      waited=$((waited + 1))
    fi
  done
}

finish() {
  ! is_pending || rm -f "$pending" "$boot_link" "$boot_unit"
  set_state "$1"
  flush "$job/state" "$job"
  rm -f "$claims/$$" "$job"/file-*/new
  exit
}

restore() {
  set_state restoring
  whole=yes
  each_file "$1"
  # systemd starts nothing during a shutdown. The next boot reads the restored files.
  restart_service || is_shutting_down || restart_service || restart_service || is_shutting_down || whole=no
  [ $whole = yes ] || finish stranded
  finish restored
}

begin() {
  exec >>"$job/log" 2>&1
  cd / || exit
  service=$(cat "$job/service")
  seconds=$(cat "$job/seconds")
}

# Each claims first and looks second, so two that start together cannot both go on.
claim() { mkdir -p "$claims" && echo "$id" >"$claims/$$"; }

resume() {
  is_pending || exit 0
  begin
  claim
  if rival >/dev/null; then rm -f "$claims/$$"; exit; fi
  if [ "$action" = boot ]; then
    service=''
    decide restore && echo "the node was restarted before the change was confirmed"
  else
    leave_pod
    decide restore
  fi
  is_kept || restore put_back_ours
  finish kept
}

run() {
  mkdir "$job/ran" 2>/dev/null || exit 0
  begin
  leave_pod || finish tied
  claim || finish unwritable
  ! rival || finish busy
  each_file is_unchanged || finish changed
  each_file back_up || finish unwritable
  trap 'decide restore && echo "the job was told to end, as at a shutdown"' TERM INT HUP
  mark_pending || finish unwritable
  set_state restarting
  if ! each_file write_new; then
    whole=yes
    each_file put_back
    [ $whole = yes ] || finish stranded
    finish unwritable
  fi
  if restart_service; then
    # k0s reloads containerd by itself, some seconds later. A pod that starts sooner proves nothing.
    ! grep -qs ^/etc/k0s/ "$job"/file-*/path || sleep 10
    : >"$job/restarted"
  elif decide restore; then
    echo "$service did not start"
  fi &
  await_decision
  is_kept || restore put_back
  finish kept
}

read_state() {
  state=$(cat "$job/state" 2>/dev/null) || state=absent
  case $state in
    restarting | waiting | restoring)
      # It may have finished between the two looks.
      [ "$(rival)" = "$id" ] || [ "$(cat "$job/state")" != "$state" ] || state=dead
      ;;
  esac
}

resume_if_killed() {
  read_state
  if [ "$state" = dead ] && is_pending && detach resume; then
    for _ in 1 2 3 4 5 6 7 8 9 10; do
      sleep 1
      read_state
      [ "$state" = dead ] || break
    done
  fi
}

status() {
  read_state
  echo "$state"
  tail -n 3 "$job/log" 2>/dev/null
  return 0
}

action=$1
shift
if [ "$action" = look ]; then
  look "$@"
  exit
fi
id=$1
job=$jobs/$id
shift
case $action in
  start) start "$@" && status ;;
  run) run ;;
  resume | boot) resume ;;
  decide)
    # A job that has not begun by now never will.
    ! mkdir "$job/ran" 2>/dev/null || set_state tied
    decide "$1"
    resume_if_killed
    status
    ;;
  status) status ;;
esac
