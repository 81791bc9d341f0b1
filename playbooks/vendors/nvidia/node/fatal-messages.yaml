# The errors that end the device plugin, its config manager, the MPS daemon, GPU Feature Discovery and the DRA driver.
signature: plugin-wants-cdi-without-nvml
in: plugin-log
matches: CDI --device-list-strategy options are only supported on NVML-based systems
means: The plugin's settings are correct. It logs this when its container was not given the driver's library.
candidates: [runtime.not-configured, runtime.not-default, runtime.not-restarted, toolkit.not-installed, driver.not-installed]
---
signature: plugin-flag-invalid
in: own-failure
matches: >-
  invalid --(device-list-strategy|device-id-strategy|device-discovery-strategy|shared-devices-allocation-policy) option|invalid (deviceListStrategy|device list strategy|IMEX config|IMEX channel IDs)|unknown MIG strategy|(MIG strategy|labeler|labels): [Uu]nknown strategy|invalid <[a-z-]+>: must not be empty|required flag \S+ not set
means: A flag or a variable of the device plugin or of GPU Feature Discovery has an invalid or missing value.
candidates: component.config-invalid
---
signature: plugin-mps-settings-conflict
in: own-failure
matches: >-
  --mig-strategy=mixed is not supported with MPS|using MPS requires --mps-root|sharing using MPS is not supported for MIG devices|MPS sharing is not supported|invalid MPS configuration|maximum allowed replicas exceeded
means: MPS cannot share MIG instances, needs a root folder, and allows at most 48 replicas of a GPU (16 before Volta).
candidates: plugin.config-invalid
---
signature: plugin-config-names-absent-device
in: own-failure
matches: >-
  devices to be replicated, but only \d+ devices available|no matching device (with UUID|at index)|(GPU name|MIG profile) .* does not match any resource patterns
means: The plugin's configuration lists GPUs that this node does not have, or leaves out one that it has.
candidates: plugin.config-invalid
---
signature: plugin-finds-no-mps-daemon
in: component-log
matches: 'error waiting for MPS daemon|error checking MPS daemon health|Failed to start MPS daemon|error setting (compute mode|pinned memory limit|active thread percentage)|MPS control daemon is not yet ready|error starting MPS control daemon'
means: The GPUs are set to be shared by MPS, and the MPS control daemon is not running on this node.
candidates: plugin.mps-daemon
---
signature: component-calls-missing-function
in: own-failure
matches: 'undefined symbol: nvml\w+|feature requires GPU driver version >= '
means: This release needs a newer driver than the node has.
candidates: component.driver-too-old
---
signature: discovery-cannot-read-pci
in: own-failure
matches: 'entire PCI configuration is not read for device|Please run GFD with privileged mode'
means: GPU Feature Discovery reads the PCI configuration to recognise a vGPU, which needs a privileged container.
candidates: plugin.device-denied
---
signature: plugin-may-not-reach-kubelet
in: own-failure
matches: '(?:listen|dial) unix \S*device-plugins/\S+: (bind|connect): permission denied|FS watcher.*permission denied'
means: The plugin is not allowed to use the kubelet's socket or its folder. SELinux denies that to a container of the wrong type.
candidates: plugin.registration-failed
---
signature: plugin-may-not-make-socket
in: own-failure
matches: '(?:listen|dial) unix \S*(plugins_registry|kubelet/plugins)/\S+: (bind|connect): permission denied'
means: The container is not allowed to use the kubelet's folder of sockets. SELinux denies that to one that is not privileged.
candidates: plugin.device-denied
---
signature: plugin-cannot-describe-driver
in: component-log
matches: >-
  (unable to create (cdi spec file|cdi handler|base CDI spec file)|failed to create device library).*(failed to locate|not found|no such file)
unless: 'ERROR_LIBRARY_NOT_FOUND'
means: It looks for the driver's files under its driver root, and they are elsewhere.
candidates: plugin.driver-root
---
signature: dra-driver-checkpoint-unreadable
in: [own-failure, claim-preparation]
matches: 'checkpoint failed checksum verification|unable to (get|sync from) checkpoint: .*(corrupt|checksum|unmarshal|unexpected end of JSON|invalid character)'
means: The DRA driver cannot read its checkpoint of prepared claims. Another version wrote it, or a crash damaged it.
candidates: plugin.checkpoint-corrupt
---
signature: dra-driver-gates-conflict
in: own-failure
matches: 'feature gate validation failed|unrecognized feature gate'
means: The DRA driver's feature gates are unknown to this version, or exclude each other.
candidates: component.config-invalid
---
signature: gpu-has-not-joined-fabric
in: driver-error
matches: 'NVLink fabric (not attached|registration error) \(device'
means: A GPU has not registered with the NVLink fabric, so the DRA driver refuses to start.
candidates: driver.fabric-manager
---
signature: passthrough-not-prepared
in: [own-failure, claim-preparation]
matches: "IOMMU is not enabled in the kernel|failed to load vfio_pci module|failed to find directory for vfio driver|device not bound to 'vfio-pci'|failed to bind \\S+ to vfio|gpu has \\d+ VFs, cannot unbind"
means: The GPU is meant for a virtual machine, and cannot be bound to vfio-pci.
candidates: driver.passthrough-not-ready
---
signature: claim-parameters-refused
in: claim-preparation
matches: >-
  prepare devices failed: .*error (validating|normalizing) (GPU )?config|error decoding config parameters|only opaque parameters are supported|cannot apply \w[\w ]*[Cc]onfig to (device|request)|can only set the time-slice interval on full GPUs|MPS is not yet supported when using|namespace is different than the ComputeDomain's namespace
means: The claim's configuration is invalid, or does not match the kind of device that it was given.
candidates: workload.claim-config-invalid
---
signature: claim-names-absent-device
in: claim-preparation
matches: 'requested device is not allocatable|allocatable not found for (vfio )?device|allocated GPU does not exist'
means: The claim was given a device that the DRA driver no longer has. The GPU is gone, or its MIG layout has changed.
candidates: [plugin.stale-devices, device.fallen-off-bus]
---
signature: claim-awaits-mps-daemon
in: claim-preparation
matches: 'MPS control daemon is not yet ready|error starting MPS control daemon'
means: The claim shares its GPU by MPS, and the control daemon that the DRA driver starts for it does not come up.
candidates: plugin.mps-daemon
---
signature: claim-gets-no-mig-instance
in: claim-preparation
matches: 'error creating MIG device|cannot prepare a GPU with MIG mode disabled|MIG profile \S+ does not exist on GPU|error enabling MIG mode for device'
means: The DRA driver could not create the MIG instance that the claim was given.
candidates: device.mig-layout
---
signature: plugin-refuses-unknown-device
in: allocation-refusal
matches: 'invalid allocation request for .*unknown device|not enough available devices to satisfy allocation'
means: The kubelet asked for a device that the plugin no longer has. Their lists differ, as after a change of the MIG layout or of sharing.
candidates: plugin.stale-devices
---
signature: plugin-cannot-watch-health
in: device-withdrawn
matches: '(?i)(unable to get device handle from UUID|Could not determine device placement|unable to determine the supported events).*marking it (as )?unhealthy'
means: The plugin could not query a device, and marked it unhealthy. The GPU does not respond, or its MIG instance was recreated.
candidates: [device.marked-unhealthy, device.faulty, device.fallen-off-bus]
---
signature: gpu-lacks-power
in: [driver-error, driver-installer]
matches: 'does not have the necessary power cables connected|(?i:Insufficient External Power)|ERROR_INSUFFICIENT_POWER'
means: A power cable of the GPU is not connected.
candidates: device.underpowered
---
signature: fabric-manager-misses-switch
in: driver-installer
matches: "number of NVSwitches don't match with any supported system topology"
means: Fabric Manager sees only some of the board's NVSwitches, and stops.
candidates: device.nvswitch-missing
---
signature: fabric-manager-meets-fatal-error
in: driver-installer
matches: 'detected NVSwitch fatal error \d+'
means: An NVSwitch gave a fatal error. The kernel's log has it as an SXid of the same number.
candidates: device.faulty
---
signature: fabric-manager-lacks-infiniband-modules
in: [driver-installer, fabric-manager-start]
matches: 'waiting for the mlx5_core and ib_umad kernel modules|Kernel module "ib_umad" has not been loaded'
unless: 'Starting NVIDIA fabric manager daemon for NVLink5'
means: From Blackwell on, Fabric Manager reaches the NVSwitches through the InfiniBand modules, and the host has not loaded them.
candidates: driver.infiniband-modules-missing
---
signature: fabric-manager-finds-no-switch
in: [driver-installer, fabric-manager-start]
matches: 'query NVSwitch device information from NVSwitch driver failed|NV_WARN_NOTHING_TO_DO'
means: Fabric Manager finds no NVSwitch. A host without one does not need it; on a Blackwell board, the InfiniBand modules are missing.
candidates: [driver.infiniband-modules-missing, device.nvswitch-missing]
---
signature: fabric-manager-does-not-start
in: driver-installer
matches: 'fabric manager config file item: \w+ has an invalid value|aborting fabric manager|nv-fabricmanager .*failed! Exit code'
means: Fabric Manager exited at start-up, so CUDA cannot start on this node.
candidates: driver.fabric-manager
---
cause: device.underpowered
title: A GPU has no external power
for: node
layer: hardware
summary: "A GPU of {{ node.name }} does not get its external power"
explanation: >-
  The card is on the bus, and the driver refuses to start it because a power cable is loose, missing
  or of the wrong kind. Neither a reboot nor another driver helps.
fixes:
  - id: connect-power
    title: Drain the node, and connect the card's power cables
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: ["# Check the cables while the machine is off.", poweroff]
      - run: kubectl uncordon {{ node.name }}
---
cause: device.nvswitch-missing
title: Fabric Manager does not see all of the NVSwitches
for: node
layer: hardware
summary: "NVSwitches are missing on {{ node.name }}, so Fabric Manager stops and CUDA cannot start"
explanation: >-
  An HGX A100 board has six NVSwitches and an HGX H100 board four. One has failed or left the PCI bus, or
  the virtual machine was not given all of them.
fixes:
  - id: power-cycle
    title: Count the switches, then drain the node and power-cycle it
    notes: If one is still missing, have the board replaced. In a virtual machine, pass every NVSwitch through.
    changes:
      - runOnNode: "lspci -d 10de::0680"
      - run:
          - kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
          - "# Turn the machine off and on."
          - kubectl uncordon {{ node.name }}
---
cause: driver.infiniband-modules-missing
title: Fabric Manager is missing the InfiniBand modules
for: node
layer: driver
summary: "Fabric Manager on {{ node.name }} cannot reach the NVSwitches without the mlx5 and ib_umad modules"
explanation: >-
  From Blackwell on, the NVSwitches are managed through InfiniBand devices, even on a node that has no
  such network. Cloud images often leave those modules out. Until they are loaded, CUDA cannot start.
fixes:
  - id: load-modules
    title: Load the modules now and at every boot
    changes:
      - if: node.osImage.contains('Ubuntu')
        runOnNode: apt-get install -y "linux-modules-extra-$(uname -r)"
      - runOnNode:
          - modprobe -a mlx5_ib ib_umad
          - printf '%s\n' mlx5_ib ib_umad > /etc/modules-load.d/nvswitch.conf
---
cause: driver.passthrough-not-ready
title: A GPU cannot be passed through to a virtual machine
for: node
layer: driver
summary: "{{ node.name }} cannot bind its GPUs to vfio-pci"
explanation: >-
  Passthrough needs the IOMMU turned on in the firmware and the kernel, the vfio-pci module, and a GPU
  with no virtual functions. If the node is meant for containers, its label
  nvidia.com/gpu.workload.config is wrong.
fixes:
  - id: prepare-host
    title: Check the host for the IOMMU, vfio-pci and virtual functions
    notes: With no IOMMU groups, turn on VT-d or AMD-Vi, add intel_iommu=on to an Intel host's kernel arguments, and reboot.
    changes:
      - runOnNode: [ls /sys/kernel/iommu_groups, modinfo -n vfio-pci, "lspci -k -d 10de:"]
---
cause: driver.device-files-missing
title: The driver's device files are missing
for: node
layer: driver
summary: "{{ node.name }} is missing one of the driver's device files, such as /dev/nvidia-uvm"
explanation: >-
  NVIDIA's modules do not create their files in /dev; the first program on the host that uses the
  GPU does. After a reboot, no such program may have run yet. nvidia-smi does not need
  /dev/nvidia-uvm, so it works while CUDA fails.
fixes:
  - id: create-files
    title: Have the operator's validator create them again
    if: "node.stackPods.exists(pod, pod.role == 'validator')"
    changes:
      - restart: node.stackPods.filter(pod, pod.role == 'validator' && pod.owner.kind == 'daemonset')
  - id: create-files
    title: Load the modules and create their files
    notes: To make it last, run the same commands at boot, before the kubelet starts.
    changes:
      - runOnNode: [nvidia-smi -L, nvidia-ctk system create-device-nodes --control-devices --load-kernel-modules]
---
cause: driver.slow-to-start
title: The driver takes too long to start the GPUs
for: node
layer: driver
summary: "The driver on {{ node.name }} responds too slowly for the toolkit, so containers do not start"
explanation: >-
  Without persistence mode the driver initialises every GPU again for each container, which on a
  large node takes longer than the toolkit waits. If persistence mode is on already, a GPU has hung.
fixes:
  - id: keep-started
    title: Turn on persistence mode
    if: "!node.driver.managed"
    changes:
      - runOnNode: [systemctl enable --now nvidia-persistenced, nvidia-smi -pm 1]
  - id: keep-started
    title: Look for a GPU that has hung
    changes:
      - run: gpumedic diagnose {{ node.ref }} --probe
---
cause: plugin.mps-daemon
title: The MPS daemon is missing or accepts no clients
for: node
layer: plugin
summary: "The MPS daemon on {{ node.name }} is missing or accepts no clients, so its shared GPUs cannot be used"
explanation: >-
  Under MPS a GPU admits one process, the MPS server, and all programs go through it. If the control
  daemon is not running, has been restarted under its clients, or has reached its client limit, no
  new program can use the GPU.
fixes:
  - id: inspect-daemon
    title: Find the daemon's pod on this node, and read its log
    notes: The plugin's chart runs it on nodes with the label nvidia.com/mps.capable=true. Restarting it stops the GPU work of its clients.
    changes:
      - run:
          - kubectl get node {{ node.name }} -L nvidia.com/mps.capable
          - kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }} | grep mps
