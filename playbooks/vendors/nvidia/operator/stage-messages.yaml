# The errors that end or hold the operator's driver container, driver manager, toolkit container and validators.
signature: operand-setting-invalid
in: own-failure
matches: >-
  invalid value for the KERNEL_MODULE_TYPE variable|invalid -\w+ <[a-z-]+> flag|invalid component specified for validation|invalid (--toolkit-root option|--create-device-nodes value|CDI (vendor|class) name|toolkit\.pid path|restart mode specified|cri-o config|config-mode)|invalid runtime \S+; expected one of|nvidia-toolkit: .*unknown runtime|unsupported config source|nri-plugin-index must be in the range|the NRI namespace must be specified|the install root must be specified
means: A variable that the operator's policy sets in this container has an invalid or missing value.
candidates: component.config-invalid
---
signature: operand-lock-is-held
in: own-failure
matches: 'An instance of the NVIDIA driver is already running|unable to get flock on pidfile'
means: Another driver or toolkit container on this node holds the lock.
candidates: component.already-running
---
signature: driver-manager-cannot-unload-nouveau
in: driver-installer
matches: '(?i)failed to unload nouveau driver|(unable|failed) to unbind vfio-pci driver'
means: The GPU is bound to another driver, and the driver manager could not remove it.
candidates: driver.other-driver-bound
---
signature: driver-manager-awaits-rdma-driver
in: driver-container
# Every start prints this for a while, so it counts only as the log's last line.
matches: 'Waiting for MOFED to be installed\.\.\.\W*\z'
means: The policy turns GPUDirect RDMA on, so the driver waits for a MOFED or DOCA driver that the node does not have.
candidates: operator.awaits-rdma-driver
---
signature: peer-memory-does-not-load
in: driver-container
matches: "failed to load nvidia-peermem module|could not insert 'nvidia_peermem'"
means: nvidia-peermem loads only on top of a MOFED or DOCA driver that was there when it was built.
candidates: operator.awaits-rdma-driver
---
signature: driver-manager-cannot-empty-node
in: driver-container
matches: >-
  (?i)cannot proceed until all GPU pods are drained|(failed to|cannot) delete all GPU pods|still hold GPU resource claims|failed to uninstall nvidia driver components|Failed to wait for [\w -]+ to (shutdown|terminate)|Could not stop (NVIDIA|NVLink) [\w ]+ daemon|failed to (recursively unmount|unmount (stale )?(NVIDIA driver )?rootfs)
means: The old driver cannot be removed, because pods, daemons or mounts on the node still use it.
candidates: operator.upgrade-stuck
---
signature: driver-container-finds-no-vgpu-driver
in: driver-container
matches: cannot find match for compatible vgpu driver
means: The image has no guest driver that matches the vGPU manager of the hypervisor.
candidates: driver.gpu-unsupported
---
signature: driver-container-lacks-packages
in: driver-container
matches: >-
  RHEL entitlement may be improperly deployed|failed to update the dnf metadata cache|ERROR: Failed to update package cache|Unable to resolve RHEL version from kernel version|Could not locate Linux kernel version string|All attempts to extract \S+ failed|FATAL: no NVIDIA driver generated|Failed to find NVIDIA driver source
means: The driver container cannot get the packages that it builds with. The repository is unreachable, needs an entitlement, or does not have this kernel.
candidates: operator.driver-build-failed
---
signature: toolkit-container-cannot-restart-runtime
in: toolkit-container
matches: >-
  unable to (restart (containerd|crio|docker)|signal docker).*(unable to dial|using systemd|unable to send SIGHUP)|config file (\S+ )?is a directory
unless: 'dial unix \S*containerd\S*: connect: '
means: The toolkit cannot find or restart the container runtime. It is set up for another runtime, or for other paths than this node has.
candidates: operator.toolkit-paths
---
signature: toolkit-container-cannot-parse-config
in: toolkit-container
matches: 'unable to load (containerd |crio |docker )?config: .*(\(\d+, \d+\): |invalid character|failed to parse config version|unsupported type for version field)'
means: The container runtime's configuration file does not parse, so the toolkit cannot add its handler.
candidates: runtime.config-invalid
---
signature: toolkit-container-finds-no-nri-socket
in: toolkit-container
matches: failed to find valid nri socket
means: The toolkit runs as an NRI plugin, and the container runtime has NRI turned off.
candidates: runtime.not-configured
---
signature: toolkit-container-finds-no-driver
in: toolkit-container
matches: 'error generating CDI specification.*(failed to locate|not found|no NVIDIA device nodes found)|error creating device nodes: .*(failed to determine major|no NVIDIA devices found)'
means: The toolkit describes the driver for CDI, and does not find its files or its devices under the driver root.
candidates: [toolkit.driver-root, driver.not-loaded]
---
signature: validator-gets-no-driver
in: validator-log
matches: 'error validating toolkit installation: exec: .*nvidia-smi.*executable file not found'
means: The validator's container was started without the driver, so the runtime does not use the toolkit for it.
candidates: [runtime.not-configured, runtime.config-not-loaded, runtime.not-restarted, operator.toolkit-paths]
---
signature: validator-finds-no-rdma-driver
in: validator-log
matches: 'error validating (MOFED|nvidia-peermem|nvidia-fs) driver installation'
means: The policy turns GPUDirect on, and the node is missing the MOFED or DOCA driver that its modules need.
candidates: operator.awaits-rdma-driver
---
signature: validator-test-finds-no-gpu
in: validator-log
matches: 'device vector \w \(error code (no CUDA-capable device is detected|initialization error)'
means: The validator's CUDA test gets the driver and no GPU that it can use. A GPU in MIG mode without instances does this.
candidates: [device.mig-layout, driver.device-files-missing, device.faulty]
---
cause: operator.awaits-rdma-driver
title: The driver waits for a missing RDMA driver
for: node
layer: driver
summary: "The GPU driver on {{ node.name }} needs a MOFED or DOCA driver, and the node has none"
explanation: >-
  With driver.rdma.enabled, the operator builds nvidia-peermem, which needs the network driver
  first. That comes from the Network Operator, or from the host if driver.rdma.useHostMofed is set.
  With the open kernel module, DMA-BUF provides GPUDirect without either.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  - id: provide-rdma-driver
    title: Check whether the node has that driver, and set the policy to match
    notes: A change there restarts the driver on every GPU node.
    changes:
      - run: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
      - runOnNode: ofed_info -s
      - run: "# If the host has it, set rdma.useHostMofed to true. If none is wanted, set rdma.enabled to false."
      - {if: has(node.operands.driverPool), run: "kubectl edit {{ node.operands.driverPool }}"}
      - {if: "!has(node.operands.driverPool)", run: "kubectl edit {{ node.operands.policies.map(policy, policy.argument) }}"}
