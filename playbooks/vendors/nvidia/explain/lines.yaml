# For `explain` alone: lines that a diagnosis reads as facts, or that mean something else with no cluster around them.
# This folder sorts first, so these speak for a line before the other built-in signatures do.
signature: kernel-xid-of-an-application
in: pasted
matches: '(NVRM: |S)Xid \([^)]*\): <codes nvidia none restart-application>\b'
means: "This code means: <meaning>. It stops at most one application, and the GPU needs no reset. Worry only if the node now advertises fewer GPUs, or if it recurs with different programs."
---
signature: kernel-xid-needs-reset
in: pasted
matches: 'NVRM: Xid \([^)]*\): <codes nvidia reset reboot replace>\b'
means: "This code means: <meaning>. The GPU needs a reset, a reboot or a replacement."
candidates: [device.faulty, device.fallen-off-bus]
---
signature: kernel-xid-says-fatal
in: pasted
matches: 'Xid \([^)]*\): <codes nvidia conditional>\b.*\bFatal\b'
means: "This code means: <meaning>. The line calls it fatal, so the GPU needs a reset; after an SXid, restart the machine."
candidates: device.faulty
---
# An Xid as people type it. The kernel's and the plugin's forms have their own signatures.
signature: named-xid-of-an-application
in: pasted
matches: '(?i)\bs?xid[ :#-]*((error|code)[ :#]*)?<codes nvidia none restart-application>\b'
means: "This code means: <meaning>. It stops at most one application, and the GPU needs no reset. Worry only if the node now advertises fewer GPUs, or if it recurs with different programs."
---
signature: named-xid-of-a-link
in: pasted
matches: '(?i)\bs?xid[ :#-]*((error|code)[ :#]*)?<codes nvidia conditional>\b'
means: "This code means: <meaning>. It needs a reset or a reboot if the kernel's line says Fatal."
candidates: [device.faulty, device.marked-unhealthy]
---
signature: named-xid-off-the-bus
in: pasted
matches: '(?i)\bxid[ :#-]*((error|code)[ :#]*)?79\b'
means: The GPU has fallen off the PCI bus. Only a reboot can bring it back.
candidates: [device.fallen-off-bus, device.faulty]
---
signature: named-xid-needs-reset
in: pasted
matches: '(?i)\bxid[ :#-]*((error|code)[ :#]*)?<codes nvidia reset reboot replace>\b'
means: "This code means: <meaning>. The GPU needs a reset, a reboot or a replacement."
candidates: [device.faulty, device.fallen-off-bus]
---
signature: kernel-asks-for-recovery
in: pasted
matches: 'recovery action changed .* to \S+ \(.*(Reset|Reboot)'
means: The driver says which action will recover this GPU. The Xid above it is the reason.
candidates: device.faulty
---
signature: shell-finds-no-nvidia-smi
in: pasted
matches: 'sh: (\d+: |line \d+: )?nvidia-smi: (command )?not found|Command .nvidia-smi. not found|command not found: nvidia-smi'
means: On a node, the driver is not installed, or lives in a container (the GPU Operator's is under /run/nvidia/driver). In a pod, the runtime gave the container no driver.
candidates: [driver.not-installed, runtime.not-default, runtime.not-configured]
---
signature: nvidia-smi-cannot-read-a-gpu
in: pasted
matches: '^\|.*ERR!'
means: nvidia-smi could not read this value from the GPU. dmesg has the Xid that says why.
candidates: [device.faulty, device.fallen-off-bus]
---
signature: nvidia-smi-asks-for-replacement
in: pasted
matches: '(Remapping Failure Occurred|SRAM Threshold Exceeded) *: Yes|<(remapped_row_failure|sram_threshold_exceeded)>Yes'
means: The GPU's memory has errors that it cannot repair. It should be replaced.
candidates: device.faulty
---
signature: nvidia-smi-asks-for-reset
in: pasted
matches: '^\s*(Pending|Pending Page Blacklist|Reset Required) *: Yes|<(remapped_row_pending|pending_retirement|reset_required)>Yes|(GPU Recovery Action *: |<gpu_recovery_action>).*(Reset|Reboot)'
means: The GPU needs a reset, and is unreliable until then.
candidates: device.faulty
---
signature: nvidia-smi-counts-uncorrectable-errors
in: pasted
matches: '^\|.*\| +[0-9A-F]{8}:[0-9A-F:.]+ +(On|Off) *\| +[1-9]\d* *\|'
means: The last column counts uncorrectable memory errors since the driver was loaded. nvidia-smi -q -d ECC,ROW_REMAPPER says whether the GPU needs a reset.
candidates: device.faulty
---
signature: nvidia-smi-finds-no-mig-instance
in: pasted
matches: No MIG devices found
means: MIG mode is on and no instance exists, so this GPU cannot be used.
candidates: device.mig-layout
---
signature: exporter-cannot-start-dcgm
in: pasted
matches: 'Error starting nv-hostengine: DCGM initialization error'
means: dcgm-exporter cannot use the driver. If other GPU pods run on that node, the cause is this pod's runtime or mounts.
candidates: [runtime.not-default, exporter.on-cpu-node, exporter.driver-not-mounted, runtime.not-configured, driver.not-installed]
---
signature: operator-sees-no-gpu-node
in: pasted
matches: 'No GPU node found, watching for new nodes|NoGPUNodes'
means: No node has the label that the operator uses to find GPUs, so it installs nothing but still reports ready.
candidates: [node.discovery-missing, workload.no-accelerator-nodes]
---
signature: operator-is-not-ready
in: pasted
matches: ClusterPolicy is not ready
means: This line is a summary. Look at the first stage that it lists. It is normal during the first 20 minutes.
candidates: [operator.installing, operator.driver-build-failed, operator.driver-image-missing, operator.toolkit-paths, operator.upgrade-stuck]
---
signature: operator-defers-to-host-driver
in: pasted
matches: driver is already pre-installed on the node
means: This is harmless. The node's own driver is used, so the operator runs no driver pod there.
---
signature: operator-leaves-drain-to-upgrade-policy
in: pasted
matches: "Auto drain of the node is disabled by the upgrade policy|superseded by the GPU Operator's upgrade policy"
means: The operator's upgrade controller evicts pods, not the driver's pod. The node's label nvidia.com/gpu-driver-upgrade-state says how far it is.
---
signature: validator-cannot-link-devices
in: pasted
matches: Failed to create symlinks under /dev/char
means: This line only wraps another error. The error after it says what is missing, often a kernel module such as nvidia-uvm.
candidates: [driver.not-loaded, driver.not-installed]
