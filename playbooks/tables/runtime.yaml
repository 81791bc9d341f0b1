# Lines of a container runtime's own log. A refusal counts until the next start.
table: runtime-log
refusal:
  - failed to load TOML|drop-in config version|unsupported config version
  - invalid plugin key URI|invalid (disabled|required) plugin URI|invalid plugin config
  - no corresponding runtime configured
  - unable to configure the Docker daemon
  - unable to decode configuration|validating (runtime )?config|runtime validation
start: '(?i)starting containerd"|Starting CRI-O|Starting up"'
---
# What `explain` says of a pasted containerd configuration.
table: pasted-config
recognisedBy: '(?m)^\s*\[plugins\.["'']?(cri\b|io\.containerd\.)'
verdicts:
  refused: {cause: runtime.config-invalid, remark: "containerd refuses it: <detail>."}
  ignored: {cause: runtime.config-not-loaded, remark: "The <handler> settings have no effect: <detail>."}
  absent: {cause: runtime.not-configured, remark: It has no <handler> handler (<detail>).}
  imported: {remark: It has no <handler> handler of its own; one of its imports may.}
  untyped: {cause: runtime.config-invalid, remark: The <handler> handler has no runtime_type.}
  cgroupsDiffer: {cause: runtime.cgroup-driver-mismatch, remark: runc and <handler> differ in SystemdCgroup.}
  default: {remark: It makes <handler> the default runtime.}
  notDefault: {remark: "It has the <handler> handler, which is not the default: pods must name its RuntimeClass."}
