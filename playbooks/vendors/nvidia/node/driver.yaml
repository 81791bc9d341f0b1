cause: driver.gpu-unsupported
title: This driver does not support the GPU
for: node
layer: driver
summary:
  - >-
    The GPU of {{ node.name }} needs {{ node.driver.needs == '' ? 'another branch of the driver' :
    node.driver.needs.matches('^[0-9]') ? 'the legacy driver ' + node.driver.needs : 'the ' + node.driver.needs + ' kernel module' }}
  - "The driver on {{ node.name }} does not support its GPU"
explanation: >-
  Blackwell and later GPUs work only with NVIDIA's open kernel module, and those before Turing only
  with the proprietary one. Old GPUs need a legacy branch, and a new one needs a branch that
  supports it.
fixes:
  - id: change-driver
    title: Have GKE install its latest driver
    if: node.platform.cloud == 'gke'
    notes: GKE recreates the pool's nodes for this.
    changes:
      - run:
          - "# Set CLUSTER, and ACCELERATOR to the pool's own type and count, such as type=nvidia-l4,count=1."
          - gcloud container node-pools update {{ node.platform.pool }} --cluster "$CLUSTER" --accelerator "$ACCELERATOR,gpu-driver-version=latest"
  - id: change-driver
    title: Have the operator build the {{ node.driver.needs }} module
    if: [node.driver.managed, node.probed, "node.driver.needs in ['open', 'proprietary']", has(node.operands.policy)]
    notes: >-
      This applies to every
      node{{ has(node.operands.driverPool) ? ' of ' + node.operands.driverPool.name : '' }}, and
      reloads their drivers. GPUs of other generations need an NVIDIADriver of their own.
    changes:
      - if: has(node.operands.driverPool)
        run: >-
          kubectl patch {{ node.operands.driverPool }} --type merge -p {{ '{"spec":{' +
          (node.operands.release > 0 && node.operands.release < 2503 ? '"useOpenKernelModules":' + string(node.driver.needs == 'open')
          : '"kernelModuleType":"' + node.driver.needs + '"') + '}' + '}' }}
      # Operators before 25.3 have no kernelModuleType.
      - if: "!has(node.operands.driverPool)"
        run: >-
          kubectl patch {{ node.operands.policy.argument }} --type merge -p {{ '{"spec":{"driver":{' +
          (node.operands.release > 0 && node.operands.release < 2503 ? '"useOpenKernelModules":' + string(node.driver.needs == 'open')
          : '"kernelModuleType":"' + node.driver.needs + '"') + '}' + '}' + '}' }}
  - id: change-driver
    title: Choose a compatible driver in {{ node.operands.driverPool }}
    if: [node.driver.managed, node.operands.managed, has(node.operands.driverPool)]
    changes:
      - run:
          - "# Set spec.kernelModuleType to auto, and spec.version to a branch that supports this GPU."
          - kubectl edit {{ node.operands.driverPool }}
  - id: change-driver
    title: Choose a compatible driver in the ClusterPolicy
    if: [node.driver.managed, node.operands.managed]
    changes:
      - run:
          - "# Set spec.driver.kernelModuleType to auto, and spec.driver.version to a branch that supports this GPU."
          - kubectl edit clusterpolicies.nvidia.com
  - id: change-driver
    title: Install the driver that it needs
    if: [node.probed, "node.platform.packageManager == 'dnf' || node.osImage.contains('Ubuntu')", node.driver.needs != '']
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - if: node.platform.packageManager == 'apt'
        runOnNode: "apt-get install -y {{ node.driver.needs == 'open' ? 'nvidia-driver-580-open' : 'nvidia-driver-' + (node.driver.needs == 'proprietary' ? '580' : node.driver.needs) }} && reboot"
      - if: node.platform.packageManager == 'dnf'
        runOnNode: "dnf install -y --allowerasing {{ node.driver.needs == 'open' ? 'nvidia-open' : node.driver.needs == 'proprietary' ? 'cuda-drivers' : 'cuda-drivers-' + node.driver.needs }} && reboot"
      - run: kubectl uncordon {{ node.name }}
  - id: change-driver
    title: Install the driver that the kernel log recommends
    changes:
      - runOnNode:
          - dmesg | grep NVRM
          - "# Install that branch or kind of module ({{ node.vendor.guide }}), and reboot."
---
cause: driver.fabric-manager
title: Fabric Manager is not running, or does not match the driver
for: node
layer: driver
summary: >-
  {{ line == '' ? node.name + ' has no working Fabric Manager for its NVSwitches, so CUDA cannot start there' : 'Fabric Manager seems to be missing or mismatched on ' + node.name + ', according to an error in a container' }}
explanation: >-
  On an HGX or DGX board, CUDA waits until Fabric Manager has set up the switches, and fails with
  "system not yet initialized". nvidia-smi still works. Its version must equal the driver's.
fixes:
  - id: start-fabric-manager
    title: Restart the driver's pod, which runs Fabric Manager
    if: [node.driver.managed, has(node.driver.installer)]
    notes: This reloads the driver, which stops everything that uses the node's GPUs.
    changes:
      - run: kubectl delete pod -n {{ node.driver.installer.namespace }} {{ node.driver.installer.name }}
  - id: start-fabric-manager
    title: Install the Fabric Manager version that matches the driver, and start it
    changes:
      - runOnNode: version=$(cat /sys/module/nvidia/version)
      - if: node.platform.packageManager == 'apt'
        runOnNode: apt-get install -y "nvidia-fabricmanager=$version-*" || apt-get install -y "nvidia-fabricmanager-${version%%.*}=$version-*"
      - if: node.platform.packageManager in ['dnf', 'yum']
        runOnNode: >-
            {{ node.platform.packageManager }} install -y "nvidia-fabricmanager-$version" || {{ node.platform.packageManager }} install -y "nvidia-fabric-manager-$version"
      - if: node.platform.packageManager == 'zypper'
        runOnNode: zypper install -y "nvidia-fabricmanager=$version" || zypper install -y "nvidia-fabric-manager=$version"
      - runOnNode: systemctl unmask nvidia-fabricmanager && systemctl enable nvidia-fabricmanager && systemctl restart nvidia-fabricmanager
---
cause: driver.unlicensed
title: A vGPU has no licence
for: node
layer: driver
summary: The vGPU of {{ node.name }} has no licence, so the driver slows it down and CUDA calls fail
explanation: >-
  A vGPU gets its licence through nvidia-gridd, which needs a client token and access to the licence
  server. Without one it is throttled after 20 minutes, and further after a day. The node still
  advertises it.
fixes:
  - id: license
    title: Check the token and gridd.conf that the operator gives its driver
    if: [node.driver.managed, has(node.operands.policy)]
    notes: spec.driver.licensingConfig must name an object that contains gridd.conf and client_configuration_token.tok.
    changes:
      - run: kubectl get {{ node.operands.policy.argument }} -o 'jsonpath={.spec.driver.licensingConfig}'
  - id: license
    title: Start nvidia-gridd, and see why it gets no licence
    notes: "{{ node.platform.cloud != '' ? 'The image of a managed pool provides the licence. If it has no nvidia-gridd, move the pool to another image.' : 'Its token belongs in /etc/nvidia/ClientConfigToken, and the clock must be right.' }}"
    changes:
      - runOnNode:
          - systemctl enable --now nvidia-gridd
          - journalctl -u nvidia-gridd -n 30 --no-pager
          - nvidia-smi -q | grep -i 'license status'
---
signature: vgpu-refuses-cuda
in: vgpu-error
needsContext: true
matches: 'operation not supported|cudaErrorNotSupported|busy or unavailable|cudaErrorDevicesUnavailable|DEVICE_NOT_LICENSED|DeviceNotLicensed|valid Grid license'
means: A vGPU rejects CUDA calls when it has no licence, or when its profile does not support the feature.
candidates: [driver.unlicensed, workload.unexplained]
