# What the toolkit's runtime, its hooks and nvidia-container-cli put in a pod's status.
signature: toolkit-refuses-capability
in: runtime-message
matches: 'unknown driver capability|unsupported capabilities found in'
means: NVIDIA_DRIVER_CAPABILITIES lists a capability that the toolkit does not know, or that its config.toml does not allow.
candidates: workload.variable-refused
---
signature: toolkit-refuses-mig-variable
in: runtime-message
matches: 'cannot set MIG_(CONFIG|MONITOR)_DEVICES in non privileged container'
means: Only a container with SYS_ADMIN may set NVIDIA_MIG_CONFIG_DEVICES or NVIDIA_MIG_MONITOR_DEVICES.
candidates: workload.variable-refused
---
signature: toolkit-refuses-device-list
in: runtime-message
matches: >-
  cli(\.real)?: device error: (\d+(:\d+)?: unknown device|unknown device id: \d+\b)|is not supported when requesting other CDI devices|identifier is not a valid UUID or index|invalid channel ID \S+ must be in the range
means: NVIDIA_VISIBLE_DEVICES or NVIDIA_IMEX_CHANNELS refers to something that this node does not have.
candidates: [workload.variable-refused, device.fallen-off-bus]
---
signature: toolkit-finds-no-such-gpu
in: runtime-message
matches: 'cli(\.real)?: device error: ((GPU|MIG)-\S+ unknown device|unknown device id: (GPU|MIG)-)|failed to get device handle from UUID.*(Not Found|ERROR_NOT_FOUND)'
means: The container was given a GPU by an id that the driver does not know. The GPU was replaced or is lost, or its MIG instance was recreated.
candidates: [plugin.stale-devices, device.fallen-off-bus]
---
signature: image-requires-other-gpu
in: runtime-message
matches: 'unsatisfied condition: (arch|brand)\b'
means: An NVIDIA_REQUIRE_* variable in the image requires another kind of GPU. CUDA images say "brand" when the driver is too old for a GPU that has no compatibility library.
candidates: [workload.driver-too-old, workload.gpu-not-supported]
---
signature: image-requires-newer-driver
in: runtime-message
matches: 'unsatisfied condition: driver[<>=]'
means: An NVIDIA_REQUIRE_* variable in the image requires a different driver from the node's.
candidates: workload.driver-too-old
---
signature: toolkit-times-out
in: runtime-message
matches: 'error: driver (rpc )?error: timed out'
means: The driver did not respond to the toolkit in time. It initialises the GPUs again for each container, or one has hung.
candidates: [driver.slow-to-start, device.faulty]
---
signature: toolkit-helper-dies
in: runtime-message
matches: 'error: driver (rpc )?error: failed to process request'
means: The toolkit's helper exited while it loaded the driver. Old toolkits log this for any driver that is missing or not loaded.
candidates: [driver.not-loaded, driver.not-installed, driver.slow-to-start, toolkit.hook-failed]
---
signature: toolkit-cannot-list-gpus
in: runtime-message
matches: '(?i)detection error: nvml error: unknown error'
means: The toolkit lists every GPU of the node for each container, and one of them does not respond.
candidates: [device.fallen-off-bus, device.faulty]
---
signature: toolkit-may-not-open-devices
in: runtime-message
matches: '(?i)initialization error: nvml error: insufficient permissions'
means: The toolkit drops its privileges before it opens /dev/nvidia*, and their mode and group then deny it access.
candidates: toolkit.config-invalid
---
signature: toolkit-root-is-empty
in: runtime-message
matches: 'initialization error: (change root failed|open failed: \S*/run/nvidia/driver)|open failed: \S*/run/nvidia/driver/\S+ no such file'
means: There is no driver under the toolkit's root. The operator's driver container has stopped, or the node now has a driver of its own.
candidates: toolkit.driver-root
---
signature: device-file-of-driver-missing
in: runtime-message
matches: >-
  (lstat|stat failed:|CDI host device|adding custom device) \\*"?/dev/nvidia(ctl|-uvm|-uvm-tools|-modeset)\b.*no such file or directory
means: The container needs a device file that the driver has not created on the host.
candidates: [driver.device-files-missing, driver.not-loaded]
---
signature: cdi-spec-names-missing-driver-file
in: runtime-message
matches: >-
  (error mounting|cannot stat|failed to fulfil mount request: open) \\*["`]?\S*(libnvidia-\S+|libcuda\S*|libnvcuvid\S*|lib[A-Za-z0-9_]+_nvidia\S*|firmware/nvidia/\S+).*[Nn]o such file or directory
means: The CDI specification lists a file of a driver version that is no longer installed.
candidates: toolkit.cdi-spec
---
signature: persistence-socket-missing
in: runtime-message
matches: 'nvidia-persistenced/socket.*[Nn]o such (file or directory|device or address)'
means: The container needs the socket of nvidia-persistenced, and that daemon is no longer running.
candidates: toolkit.cdi-spec
---
signature: toolkit-config-unreadable
in: runtime-message
matches: >-
  couldn't open required configuration file|error getting hook config|Invalid value for config option|invalid runtime mode|error loading config: .*\(\d+, \d+\)
means: The toolkit cannot read its config.toml, or a value there is invalid.
candidates: toolkit.config-invalid
---
signature: hook-runs-in-wrong-mode
in: runtime-message
matches: invoking the NVIDIA Container Runtime Hook directly
means: Something runs the toolkit's old hook, and the toolkit's mode is csv or cdi, which has none. A hook file under oci/hooks.d may be left over.
candidates: toolkit.config-invalid
---
signature: hook-program-missing
in: runtime-message
matches: >-
  couldn't find binary nvidia-container-cli|fork/exec \S*nvidia-(cdi-hook|ctk): no such file or directory|nvidia-container-cli(\.real)?: error while loading shared libraries
means: A part of the toolkit is missing from the host, or a CDI specification has the wrong path for it.
candidates: toolkit.hook-failed
---
signature: hook-older-than-spec
in: runtime-message
matches: >-
  No help topic for '(enable-cuda-compat|disable-device-node-modification|update-ldcache|create-symlinks)'|nvidia-container-cli.*unrecognized option|libnvidia-container\S*: (version .* not found|undefined symbol)
means: The toolkit's parts are of different versions, or a newer plugin wrote a CDI specification with a hook that this toolkit does not have.
candidates: toolkit.hook-failed
---
signature: hook-misreads-imex-channels
in: runtime-message
matches: error parsing IMEX info
means: Toolkit 1.17 takes an image that sets no CUDA requirement for an old one, and asks for all IMEX channels, which its own library refuses.
candidates: toolkit.hook-failed
---
signature: hook-finds-no-device-cgroup
in: runtime-message
matches: 'cgroup subsystem devices not found|no cgroup filesystem mounted for the devices'
means: The toolkit does not find the container's device cgroup. Before 1.8 it does not support cgroup v2.
candidates: toolkit.hook-failed
---
signature: hook-cannot-update-libraries
in: runtime-message
matches: 'cli(\.real)?: ldcache error: |Error updating ldcache|failed to construct ldconfig runner|error running pivot_root|error mounting host ldconfig'
means: The toolkit runs ldconfig in each new container, and that failed. The path in its config.toml is wrong, or the kernel or the image forbids it.
candidates: toolkit.hook-failed
---
signature: hook-cannot-change-container
in: runtime-message
matches: >-
  (?i)hook.*(failed to create (link|symlink|ld\.so\.conf\.d|tmpfs mount for params file)|failed to mount modified params file|failed to determined? container root|failed to load container state|failed to write application profile|failed to get container forward compat directory)
means: One of the toolkit's CDI hooks could not change the container's files. The image or a volume has something in its way.
candidates: toolkit.hook-failed
---
cause: toolkit.config-invalid
title: The toolkit's configuration is invalid
for: node
layer: toolkit
summary: "The toolkit's config.toml on {{ node.name }} keeps containers from starting"
explanation: >-
  The toolkit reads its config.toml for each container, so a mistake there stops every new GPU pod
  at once, and a correction needs no restart. The quoted line shows what is wrong.
fixes:
  - id: correct-config
    title: Give the toolkit an empty configuration, since its own pod cannot start without one
    if: [has(node.toolkit.pod), node.toolkit.pod.runtime.lacksSandbox]
    notes: The operator's toolkit writes the real one as soon as its pod runs.
    changes:
      - runOnNode:
          - install -D --backup=numbered -m 644 /dev/null {{ node.toolkit.file }}
  - id: correct-config
    title: Have the operator's toolkit write it again
    if: [has(node.toolkit.pod), "!line.matches('(?i)permissions|Hook directly')"]
    changes:
      - restart: node.toolkit.pod
  - id: correct-config
    title: Give the toolkit the group that owns the device files
    if: line.matches('(?i)permissions')
    changes:
      - runOnNode: nvidia-ctk config --in-place --set "nvidia-container-cli.user=root:$(stat -c %G /dev/nvidiactl)"
  - id: correct-config
    title: Compare it with the defaults, and look for a hook file that is left over
    changes:
      - runOnNode:
          - nvidia-ctk config default | diff - /etc/nvidia-container-runtime/config.toml
          - grep -rl nvidia /usr/share/containers/oci/hooks.d /run/containers/oci/hooks.d
---
cause: workload.variable-refused
title: The toolkit rejects one of the pod's NVIDIA_ variables
for: pod
layer: pod
summary: "The toolkit rejects a variable of {{ pod.owner }} on {{ pod.nodeName }}, so its container does not start"
explanation: >-
  The toolkit reads the container's NVIDIA_ variables, from the pod and from the image. The device plugin
  sets NVIDIA_VISIBLE_DEVICES itself, so a pod should not. The capabilities are compute, utility, graphics,
  video, display, compat32 and ngx.
fixes:
  - id: correct-variable
    title: Set the usual driver capabilities
    if: line.contains('capabilit')
    notes: Add graphics or video to the list if the program draws or encodes.
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              env: [{name: NVIDIA_DRIVER_CAPABILITIES, value: "compute,utility"}]
  - id: correct-variable
    title: Remove the variable shown in the error from the pod or its image
    changes:
      - run: kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
