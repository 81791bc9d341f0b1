signature: docker-takes-no-handler
in: runtime-message
matches: 'RuntimeHandler \\?"[^"]*" not supported'
means: The pod has a RuntimeClass, and Docker's CRI shim does not support any. The pod must use Docker's default runtime.
candidates: runtime.class-unsupported
---
signature: runtime-lacks-other-handler
in: runtime-message
matches: 'no runtime for \\*"[^"]+" is configured|failed to find runtime handler \S+ from runtime list'
means: The pod's RuntimeClass names a handler that the container runtime does not have.
candidates: runtime.handler-unknown
---
signature: handler-has-no-type
in: runtime-message
matches: container\.Runtime\.Name must be set
means: The handler's table in containerd's configuration has no runtime_type.
candidates: runtime.config-invalid
---
signature: cgroup-path-refused
in: runtime-message
matches: expected cgroupsPath to be of format|cgroup-parent for systemd cgroup should be a valid slice
means: The handler uses systemd for cgroups and the kubelet does not.
candidates: runtime.cgroup-driver-mismatch
---
signature: runtime-refuses-config
in: runtime-log
matches: >-
  drop-in config version \d+ higher than root|no corresponding runtime configured in|failed to load TOML|invalid plugin key URI|unable to configure the Docker daemon|but no runtime entry table|invalid .?runtime_(path|type).* for runtime|requires .privileged_without_host_devices. to be enabled
means: The container runtime does not start, or starts without CRI, because of its configuration.
candidates: runtime.config-invalid
---
signature: runtime-class-not-found
in: admission-refusal
matches: 'RuntimeClass \\*"[^"]*" not found'
means: The pod's RuntimeClass does not exist, so the API server rejects the pod.
candidates: runtime.class-missing
