# shellcheck shell=sh disable=SC2154,SC2317
# Ends the printed commands, after host-files.sh. They define "edit", which builds each new file from
# the node's own copy, and set $back. Every file is checked before one is touched.
changed() { echo "$path has changed; diagnose again." >&2; exit 1; }
# stage NUMBER PATH LINES: the file must still have that many lines.
stage() {
  file=$job/file-$1 path=$2; [ "$(grep -sc '' "$path" || [ -e "$path" ] || echo 0)" = "$3" ] || changed
  mkdir -p "$file" && printf %s "$path" >"$file/path"
}
keep() { awk "NR >= $1 && NR <= $2" "$path"; }
drop() { keep "$1" "$1" | grep -qF -- "$2" || changed; }
write_old() { install_as "$file/backup" || :; }
set -e; edit; each_file back_up; printf 'To take it back, as root on the node: %s\n' "$back"
if ! { each_file write_new && restart_service; }; then
  each_file write_old; restart_service || :; echo 'It failed, so the edit was taken back.' >&2; exit 1
fi
