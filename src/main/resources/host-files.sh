# shellcheck shell=sh disable=SC2154
# The one way to back up a host's files, replace them and restart a service. node-job.sh and the
# printed commands both set $job and $service, and stage each file in $job/file-N. Reports print this
# without its comments, so keep it short.
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/snap/bin; umask 077
each_file() {
  for file in "$job"/file-*; do
    [ -d "$file" ] || continue
    path=$(cat "$file/path"); [ ! -e "$path" ] || path=$(readlink -f "$path")
    "$1" || return
  done
}
# An old sync takes no file, and flushes everything.
flush() { sync "$@" 2>/dev/null || sync; }
back_up() { { [ ! -e "$path" ] || cp -p "$path" "$file/backup"; } && flush "$file"/* "$file"; }
# Gives the path this content in one step, with the mode and owner that it had. No content removes it.
install_as() {
  [ -f "$1" ] || { rm -f "$path" && flush "${path%/*}"; return; }
  new=${path%/*}/.gpumedic-new
  if [ -e "$path" ]; then cp -a "$path" "$new"; elif [ -f "$file/backup" ]; then cp -p "$file/backup" "$new"
  else (umask 022 && mkdir -p "${path%/*}" && : >"$new"); fi &&
    cat "$1" >"$new" && flush "$new" && mv -f "$new" "$path" && flush "${path%/*}" && return
  rm -f "$new"; return 1
}
write_new() { install_as "$file/new"; }
# A unit that has failed too often refuses to start again.
restart_service() {
  [ -z "$service" ] || { systemctl reset-failed -- "$service" >/dev/null 2>&1; systemctl restart -- "$service"; }
}
