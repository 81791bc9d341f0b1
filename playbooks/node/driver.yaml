id: driver
title: A node's driver or device does not work
for: node
steps:
  # First, since the kernel's log may have moved on and so seem to rule these out.
  - ask: Is the installer's log free of known errors?
    layer: driver
    # Some installers stay running after they have given up.
    if:
      - node.driver.managed
      - has(node.driver.installer)
      - node.driver.installer.trouble.failing || node.driver.installer.stalled && size(node.driver.installer.trouble.stack.closingErrors) > 0
    byHand: kubectl logs -n {{ node.driver.installer.namespace }} {{ node.driver.installer.name }} --all-containers --previous
    signatures: driver-installer
    read: node.driver.installer.trouble.logs
  - ask: Does every device respond on the PCI bus?
    layer: hardware
    if: node.accelerated
    byHand: dmesg | grep -i 'fallen off the bus'
    ok: size(node.devices.lost) == 0
    saw:
      - node.devices.lost
      - {source: "{{ node.name }}:dmesg", text: "{{ size(node.devices.lost) == 0 ? 'no device is lost now' : '' }}"}
    otherwise: device.fallen-off-bus
  - ask: Is there such a device on the PCI bus?
    layer: hardware
    if: [node.devices.onPci, node.allocatableDevices == 0]
    byHand: "lspci -nn -d {{ node.vendor.pciId }}:"
    ok: size(node.devices.pci) > 0
    saw:
      - source: "{{ node.name }}:pci"
        text: "{{ count(size(node.devices.pci), node.vendor.device) }} of vendor {{ node.vendor.pciId }} among {{ count(size(node.host.pci), 'function') }}"
    otherwise: node.no-hardware
  - ask: Is it free of other drivers, such as nouveau or vfio-pci?
    layer: driver
    if: [node.devices.onPci, node.lacksDevices || node.usesDra]
    byHand: "lspci -k -d {{ node.vendor.pciId }}:"
    # Where the vendor's module is absent nouveau takes the device, and building it ends that.
    ok: >-
      size(node.devices.taken) == 0
      || !(node.driver.managed || node.devices.passedThrough || (node.kernel == '' ? node.driver.installed : node.driver.built))
    saw: {source: "{{ node.name }}:pci", text: "{{ node.devices.pci }}"}
    otherwise: driver.other-driver-bound
  - ask: Does the kernel accept the module's signature?
    layer: driver
    if: node.devices.onPci
    byHand: mokutil --sb-state; dmesg | grep -iE 'lockdown|module.*rejected'
    ok: >-
      size(node.driver.rejections) == 0
      || !(node.driver.managed || (node.kernel == '' ? node.driver.installed : node.driver.built))
    saw:
      - node.driver.rejections
      - {source: "{{ node.name }}:dmesg", text: "{{ size(node.driver.rejections) == 0 ? 'the kernel has not rejected it' : '' }}"}
    otherwise: driver.module-rejected
  - {if: [node.accelerated, node.lacksDevices, "node.vendor.id == 'amd'"], follow: amd-setup}
  - {if: [node.accelerated, node.lacksDevices, node.allocatableDevices == 0], follow: managed-module}
  - ask: Does this driver support the GPU?
    layer: driver
    if: node.driver.nvidia
    byHand: dmesg | grep NVRM
    ok: size(node.driver.unsupported) == 0
    saw:
      - node.driver.unsupported
      - {source: "{{ node.name }}:dmesg", text: "{{ size(node.driver.unsupported) == 0 ? 'the module reports no unsupported GPU' : '' }}"}
    otherwise: driver.gpu-unsupported
  - ask: Is a driver installed?
    layer: driver
    if: [node.devices.onPci, "!node.driver.managed", node.allocatableDevices == 0]
    byHand: modinfo -F version {{ node.driver.module }}
    ok: node.driver.installed && !node.driver.lacksLibraries
    saw: {source: "{{ node.name }}:listing", text: "{{ node.driver.state }}"}
    otherwise: driver.not-installed
  - ask: Is its module built for the running kernel?
    layer: driver
    if: [node.devices.onPci, "!node.driver.managed", "!node.devices.passedThrough"]
    byHand: dkms status; modinfo -n {{ node.driver.module }}
    ok: node.driver.built || !node.driver.installed
    saw: {source: "{{ node.name }}:listing", text: "the kernel is {{ node.kernel }}; {{ node.driver.state }}"}
    otherwise: driver.module-missing-for-kernel
  - ask: Is the module loaded, or does the kernel allow unsigned modules?
    layer: driver
    if: [node.devices.onPci, "!node.driver.managed", "!node.devices.passedThrough"]
    byHand: cat /sys/kernel/security/lockdown
    ok: node.driver.loaded || !node.driver.installed || !node.driver.lockedDown
    saw: {source: "{{ node.name }}:/sys/kernel/security/lockdown", text: "the kernel is {{ node.driver.lockedDown ? '' : 'not ' }}locked down; {{ node.driver.state }}"}
    otherwise: driver.module-rejected
  - ask: Is the module loaded?
    layer: driver
    if: [node.devices.onPci, "!node.driver.managed", "!node.devices.passedThrough"]
    byHand: lsmod | grep {{ node.driver.module }}
    ok: node.driver.loaded || !node.driver.installed
    saw: {source: "{{ node.name }}:/proc/modules", text: "{{ node.driver.state }}"}
    otherwise: driver.not-loaded
  - ask: Do the module and library versions match?
    layer: driver
    if: node.driver.nvidia
    byHand: cat /proc/driver/nvidia/version; nvidia-smi
    ok: "!node.driver.mismatched"
    saw:
      - {source: "{{ node.name }}:listing", text: "{{ node.driver.state }}"}
      - {source: "{{ node.name }}:nvidia-smi", text: "{{ node.driver.smi.complaint }}"}
    otherwise: driver.version-mismatch
  - ask: Does every GPU get its external power?
    layer: hardware
    if: [node.driver.nvidia, node.probed, node.lacksDevices]
    byHand: dmesg | grep 'power cables'
    ok: "!node.host.output('kernel-log').text.contains('does not have the necessary power cables connected')"
    saw: {source: "{{ node.name }}:dmesg", text: "{{ node.host.output('kernel-log').text.split('\\n').filter(each, each.contains('power cables')).slice(0, 1) }}"}
    otherwise: [device.underpowered, device.faulty]
  - ask: Are the devices free of faults that need a reset?
    layer: hardware
    if: node.accelerated
    byHand: dmesg | grep -i xid; nvidia-smi -q -d ECC,ROW_REMAPPER || rbln-smi
    ok: size(node.devices.faults) == 0
    saw:
      - node.devices.faults.map(fault, fault.seen)
      - {source: "{{ node.name }}:dmesg", text: "{{ size(node.devices.faults) == 0 ? 'no error that needs a reset' : '' }}"}
    otherwise: device.faulty
  - {if: [node.accelerated, node.lacksDevices, "node.vendor.id == 'amd'"], follow: amd-devices}
  - ask: Does nvidia-smi reach every GPU?
    layer: driver
    if: [node.driver.nvidia, node.probed, node.driver.loaded, node.driver.smi.installed]
    byHand: nvidia-smi -L
    ok: "!node.driver.smi.missesGpu"
    saw: {source: "{{ node.name }}:nvidia-smi", text: "{{ node.driver.smi.answers ? 'it reports ' + count(size(node.driver.smi.gpus), 'GPU') : node.driver.smi.complaint }}"}
    otherwise: [device.faulty, device.fallen-off-bus]
  - ask: Is the log of the driver's pod free of Fabric Manager errors?
    layer: driver
    if: [node.driver.nvidia, node.probed, node.driver.lacksFabric, "!node.driver.installing", has(node.driver.installer)]
    byHand: kubectl logs -n {{ node.driver.installer.namespace }} {{ node.driver.installer.name }} | grep -i -A3 fabric
    signatures: fabric-manager-start
    read: node.driver.installer.runtime.logsIfAny
  - ask: If it has NVSwitches, has Fabric Manager set them up?
    layer: driver
    if: node.driver.nvidia
    byHand: systemctl status nvidia-fabricmanager
    ok: "!node.driver.lacksFabric || node.driver.installing"
    saw:
      - source: "{{ node.name }}:processes"
        text: "{{ count(size(node.driver.switches), 'NVSwitch function') }} on the PCI bus; nv-fabricmanager {{ node.driver.fabricManagerRuns ? 'runs' : 'does not run' }}"
    otherwise: driver.fabric-manager
  - ask: If its GPU is a vGPU, is it licensed?
    layer: driver
    if: [node.driver.nvidia, node.probed, "node.host.output('nvidia-smi').text.contains('<license_status>Unlicensed')"]
    byHand: nvidia-smi -q | grep -i 'license status'
    # A vGPU runs unrestricted for its first 20 minutes, while it asks for a licence.
    ok: node.host.output('nvidia-smi').text.contains('Unlicensed (Unrestricted)')
    saw:
      source: "{{ node.name }}:nvidia-smi"
      text: "License Status: {{ node.host.output('nvidia-smi').text.split('<license_status>')[1].split('<')[0] }}"
    otherwise: driver.unlicensed
  - ask: Is the installer's log free of module load errors?
    layer: driver
    if: [node.driver.managed, has(node.driver.installer), node.driver.installer.trouble.failing]
    byHand: kubectl logs -n {{ node.driver.installer.namespace }} {{ node.driver.installer.name }} --all-containers --previous
    signatures: driver-installer-vague
    read: node.driver.installer.trouble.logs
---
cause: driver.not-installed
title: No driver is installed
for: node
if: "!(node.probed && node.driver.nvidia && node.driver.smi.answers)"
layer: driver
summary:
  - "{{ node.name }} has no {{ node.vendor.name }} driver{{ node.driver.placement.selected ? '' : ', and nothing installs one' }}"
  - "{{ node.name }} has no {{ node.vendor.name }} driver"
explanation: >-
  Kubernetes and the device plugin bring no driver: the kernel module and its libraries must be on
  the host, from its image, its packages or an operator. Without them the plugin finds no device.
groupBy: "{{ node.vendor.id }} {{ node.platform.cloud }} {{ node.osImage }}"
fixes:
  - id: operator-driver
    title: Let the GPU Operator install the driver
    if: [node.driver.nvidia, node.platform.cloud != 'gke', node.operands.managed, has(node.operands.policy)]
    notes: Nodes that have a driver of their own keep it.
    changes:
      - target: node.operands.policy.ref
        patch: {spec: {driver: {enabled: true}}}
  - id: install-driver
    title: Install the driver with GKE's installer
    if: [node.driver.nvidia, node.platform.cloud == 'gke']
    notes: For new pools, gpu-driver-version=default in --accelerator makes this unnecessary.
    changes:
      - run: "kubectl apply -f https://raw.githubusercontent.com/GoogleCloudPlatform/container-engine-accelerators/master/nvidia-driver-installer/{{ node.platform.immutable ? 'cos' : 'ubuntu' }}/daemonset-preloaded.yaml"
  - id: install-driver
    title: Replace the node group with one that has the accelerated image
    if: [node.driver.nvidia, node.platform.cloud == 'eks', node.osImage.matches('Amazon Linux|Bottlerocket')]
    notes: A group's image type cannot be changed, and what is installed by hand is lost with the node.
    changes:
      - run:
          - "# Set CLUSTER, NODE_ROLE_ARN and SUBNETS as the old group has them."
          - >-
            aws eks create-nodegroup --cluster-name "$CLUSTER" --nodegroup-name {{ node.platform.pool.replace('.', '-') + '-nvidia' }}
            --instance-types {{ node.platform.instanceType == '' ? 'INSTANCE_TYPE' : node.platform.instanceType }}
            --ami-type {{ (node.platform.immutable ? 'BOTTLEROCKET' : 'AL2023') + (node.platform.architecture == 'arm64' ? '_ARM_64' : '_x86_64') + '_NVIDIA' }}
            --node-role "$NODE_ROLE_ARN" --subnets $SUBNETS
  - id: install-driver
    title: Install the driver from Ubuntu's packages
    if: [node.driver.nvidia, node.platform.cloud != 'aks', node.osImage.contains('Ubuntu')]
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - apt-get update
          - apt-get install -y "linux-headers-$(uname -r)" ubuntu-drivers-common
          - ubuntu-drivers install
          - reboot
      - run: kubectl uncordon {{ node.name }}
  - id: install-driver
    title: Install the driver from Debian's packages
    if: [node.driver.nvidia, node.osImage.contains('Debian')]
    notes: The apt sources need the components contrib, non-free and non-free-firmware.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - apt-get update
          - apt-get install -y "linux-headers-$(uname -r)" nvidia-driver nvidia-smi
          - reboot
      - run: kubectl uncordon {{ node.name }}
  - id: install-driver
    title: Install the driver from NVIDIA's repository
    if: [node.driver.nvidia, node.osImage.matches('Red Hat|Rocky|Alma|CentOS|Oracle'), "!node.platform.immutable"]
    notes: DKMS comes from EPEL. A GPU older than Turing needs the stream 580-dkms and cuda-drivers, in place of open-dkms and nvidia-open.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - release=rhel$(rpm -E %rhel)
          - "architecture={{ node.platform.architecture == 'arm64' ? 'sbsa' : 'x86_64' }}"
          - dnf config-manager --add-repo "https://developer.download.nvidia.com/compute/cuda/repos/$release/$architecture/cuda-$release.repo"
          - if [ "$release" = rhel8 ] || [ "$release" = rhel9 ]; then dnf module enable -y nvidia-driver:open-dkms; fi
          - dnf install -y "kernel-devel-$(uname -r)" nvidia-open
          - reboot
      - run: kubectl uncordon {{ node.name }}
  - id: install-driver
    title: Add NVIDIA's extensions to the Talos image
    if: [node.driver.nvidia, node.osImage.contains('Talos')]
    changes:
      - run:
          - "# Set IMAGE to an Image Factory installer with NVIDIA's kernel modules and container toolkit."
          - talosctl upgrade --nodes {{ node.name }} --image "$IMAGE"
  - id: install-driver
    title: Install the GPU Operator, which brings the driver
    if: [node.driver.nvidia, "!node.operands.managed"]
    changes:
      - run:
          - helm repo add nvidia https://helm.ngc.nvidia.com/nvidia
          - helm install gpu-operator nvidia/gpu-operator --namespace gpu-operator --create-namespace
  - id: install-driver
    title: Install the kernel package that holds amdgpu
    if: [node.vendor.id == 'amd', node.osImage.contains('Ubuntu')]
    notes: Cloud images leave this package out. A GPU that is newer than the kernel needs amdgpu-dkms from repo.radeon.com instead.
    changes:
      - runOnNode:
          - apt-get update
          - apt-get install -y "linux-modules-extra-$(uname -r)" linux-firmware
          - modprobe amdgpu
      - restart: node.plugin.pods
  - id: install-driver
    title: Install the vendor's driver
    changes:
      - runOnNode:
          - "# Install {{ node.vendor.name }}'s driver ({{ node.vendor.guide }}), then:"
          - modprobe {{ node.driver.module }}
      - restart: node.plugin.pods
---
cause: driver.module-missing-for-kernel
title: The driver is not built for the running kernel
for: node
layer: driver
summary: "The {{ node.vendor.name }} driver on {{ node.name }} has no module for its kernel, {{ node.kernel }}"
explanation: >-
  A kernel module is built for one kernel version. After an update, DKMS builds it again only if the
  new kernel's headers are installed, and the problem appears at the next reboot.
fixes:
  - id: rebuild-module
    title: Build the module for this kernel, and load it
    if: node.platform.packageManager != ''
    changes:
      - if: node.platform.packageManager == 'apt'
        runOnNode: apt-get update && apt-get install -y dkms {{ 'linux-headers-' + node.kernel }}
      - if: node.platform.packageManager in ['dnf', 'yum']
        runOnNode: >-
            {{ node.platform.packageManager }} install -y dkms {{ 'kernel-devel-' + node.kernel }}
      - if: node.platform.packageManager == 'zypper'
        runOnNode: zypper install -y dkms "kernel-$(uname -r | sed 's/.*-//')-devel=$(uname -r | sed 's/-[a-z0-9]*$//')"
      - runOnNode: dkms autoinstall -k {{ node.kernel }} && modprobe {{ node.driver.module }}
      - restart: node.plugin.pods
  - id: rebuild-module
    title: Boot an image whose driver matches its kernel
    changes:
      - run:
          - kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
          - "# Roll the node back, or move it to an image with a driver for {{ node.kernel }}."
          - kubectl uncordon {{ node.name }}
---
cause: driver.not-loaded
title: The driver's module is not loaded
for: node
layer: driver
summary: "The {{ node.driver.module }} module {{ node.probed ? 'is not loaded on ' + node.name + ', although it is built for the kernel' : 'is not loaded on ' + node.name }}"
explanation: >-
  Nothing has loaded it since it was installed, or a file in /etc/modprobe.d blacklists it. The
  kernel log does not show it being rejected. If modprobe fails, its message gives the reason.
saw:
  - >-
    node.host.glob('/etc/modprobe.d/*.conf').filter(file, file.text.matches('(?m)^\\s*blacklist\\s+' + node.driver.module + '\\s*(#|$)')).map(file, file.quote)
  - source: "{{ node.name }}:/proc/cmdline"
    text: >-
      {{ node.host.file('/proc/cmdline').text.trim().split(' ').filter(word, word.matches('blacklist=(.*,)?' + node.driver.module + '(,|$)')) }}
fixes:
  - id: load-module
    title: Remove it from the kernel's blacklist, and load it
    if: >-
      node.probed && size(node.host.file('/proc/cmdline').text.trim().split(' ').filter(word, word.matches('blacklist=(.*,)?' + node.driver.module + '(,|$)'))) > 0
    notes: If the module is deliberately delayed until after boot, fix the service that should load it then.
    changes:
      - runOnNode:
          - "# Remove {{ node.driver.module }} from the blacklist in the kernel's arguments. module_blacklist also needs a reboot."
          - modprobe {{ node.driver.module }}
      - restart: node.plugin.pods
  - id: load-module
    title: Remove it from the blacklist in /etc/modprobe.d, and load it
    if: >-
      node.probed && size(node.host.glob('/etc/modprobe.d/*.conf').filter(file, file.text.matches('(?m)^\\s*blacklist\\s+' + node.driver.module + '\\s*(#|$)'))) > 0
    notes: A blacklisted module is not loaded at boot, even if /etc/modules-load.d lists it.
    changes:
      - runOnNode:
          - >-
            sed -i -E {{ 's/^[[:space:]]*blacklist[[:space:]]+' + node.driver.module + '[[:space:]]*(#|$)/# &/' }}
            {{ node.host.glob('/etc/modprobe.d/*.conf').filter(file, file.text.matches('(?m)^\\s*blacklist\\s+' + node.driver.module + '\\s*(#|$)')).map(file, file.path) }}
          - modprobe {{ node.driver.module }}
      - restart: node.plugin.pods
  - id: load-module
    title: Load it now and at every boot
    changes:
      - runOnNode:
          - modprobe {{ node.driver.module }}
          - echo {{ node.driver.module }} > {{ '/etc/modules-load.d/' + node.driver.module + '.conf' }}
      - restart: node.plugin.pods
---
cause: driver.other-driver-bound
title: The device is bound to another driver
for: node
layer: driver
summary:
  - "{{ size(node.devices.taken) == 0 ? 'Another driver' : node.devices.taken[0].driver }} is bound to the {{ node.vendor.device }}s of {{ node.name }}, so {{ node.vendor.name }}'s driver cannot use them"
  - "Another driver, such as nouveau, is bound to the {{ node.vendor.device }}s of {{ node.name }}"
explanation: >-
  A PCI device has one driver, the first that claims it. nouveau and nova load early in the boot
  unless they are blacklisted; vfio-pci reserves a device for a virtual machine.
fixes:
  - id: release-device
    title: Unbind the device from vfio
    if: node.devices.passedThrough
    notes:
      - Do this only if no virtual machine is meant to have it.
      - To make it last, remove vfio-pci.ids from the kernel's command line and from /etc/modprobe.d.
    changes:
      - runOnNode: >-
          for device in {{ node.devices.taken.map(each, each.address) }}; do
          echo > "/sys/bus/pci/devices/$device/driver_override";
          echo "$device" > "/sys/bus/pci/devices/$device/driver/unbind"; done
      - {if: "!node.driver.managed", runOnNode: "modprobe {{ node.driver.module }}"}
      - restart: "node.driver.managed ? node.driver.placement.pods : node.plugin.pods"
  - id: release-device
    title: Blacklist {{ node.devices.taken[0].driver }}, and reboot
    if: ["!node.driver.nvidia", size(node.devices.taken) > 0]
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - "# Add modprobe.blacklist={{ node.devices.taken[0].driver }} to the kernel's arguments, then:"
          - reboot
      - run: kubectl uncordon {{ node.name }}
  - id: release-device
    title: Blacklist nouveau, and reboot
    if: "!node.platform.immutable"
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: printf '%s\n' 'blacklist nouveau' 'blacklist nova_core' 'options nouveau modeset=0' > /etc/modprobe.d/blacklist-nouveau.conf
      - {if: node.platform.packageManager == 'apt', runOnNode: update-initramfs -u && reboot}
      - {if: node.platform.packageManager != 'apt', runOnNode: dracut --force && reboot}
      - run: kubectl uncordon {{ node.name }}
  - id: release-device
    title: Blacklist nouveau on the kernel's command line
    changes:
      - run:
          - "# Add modprobe.blacklist=nouveau,nova_core to the kernel arguments in the node's machine configuration."
          - kubectl get node {{ node.name }} --watch
---
cause: driver.module-rejected
title: The kernel rejects the driver's module
for: node
layer: driver
summary: "The kernel of {{ node.name }} rejects the {{ node.driver.module }} module, because it does not trust its signature"
explanation: >-
  Under Secure Boot, lockdown or module.sig_enforce, the kernel loads only modules signed with a key
  that it trusts. A module built on the node, by DKMS or by a driver container, has none until its
  key is enrolled.
fixes:
  - id: enrol-key
    title: Enrol the key that DKMS signs with
    if: ["!node.driver.managed", node.platform.packageManager != '']
    notes: The enrolment must be confirmed on the machine's console at the next boot.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - "mokutil --import {{ node.osImage.contains('Ubuntu') ? '/var/lib/shim-signed/mok/MOK.der' : '/var/lib/dkms/mok.pub' }}"
          - reboot
      - run: kubectl uncordon {{ node.name }}
  - id: disable-secure-boot
    title: Turn Secure Boot off for this machine
    notes: To keep Secure Boot, use a signed, precompiled driver instead.
    changes:
      - run:
          - kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
          - "# Turn Secure Boot off in the firmware, the hypervisor or the node pool's settings, and boot."
          - kubectl uncordon {{ node.name }}
---
cause: driver.version-mismatch
title: The driver's module and library versions do not match
for: node
layer: driver
summary:
  - "Driver version mismatch on {{ node.name }}: the module is {{ node.driver.loadedVersion }} and the libraries are {{ size(node.driver.libraryVersions) == 0 ? ['of another version'] : node.driver.libraryVersions }}, so no new container gets a GPU"
  - "Driver/library version mismatch on {{ node.name }}, according to an error in a container"
explanation: >-
  An update, often an unattended one, replaced the libraries while the old module stayed loaded.
  Running containers keep the old files and go on working; each new one fails.
fixes:
  - id: reboot
    title: Reboot to load the new module
    notes:
      - If "modinfo -F version nvidia" differs from the libraries too, a reboot will not help; reinstall the driver first.
      - To keep it from recurring, exclude the driver's packages from automatic updates.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: reboot
      - run: kubectl uncordon {{ node.name }}
