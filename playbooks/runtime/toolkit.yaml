cause: toolkit.not-installed
title: The container toolkit is not installed
for: node
if: "!has(node.vendor) || node.vendor.handler != ''"
layer: toolkit
summary: "{{ node.name }} has no NVIDIA Container Toolkit, so containers there cannot see its {{ node.vendor.device }}s"
explanation: >-
  The driver alone only works for programs on the host. The toolkit is a separate package that puts
  the driver and the devices into containers, the device plugin's among them.
saw: node.runtime.symptom
fixes:
  - id: install-toolkit
    title: Use an image that has the toolkit, or let the GPU Operator install it
    if: node.platform.immutable
    notes: >-
      {{ node.osImage }} cannot install packages. Talos has the nvidia-container-toolkit extension,
      Bottlerocket its NVIDIA variants, and Container-Optimized OS has GKE's own stack. On CoreOS
      and Flatcar the GPU Operator installs it.
    changes:
      - if: node.osImage.contains('Talos')
        run: talosctl --nodes {{ node.name }} get extensions
      - if: "!node.osImage.contains('Talos')"
        run: kubectl get clusterpolicies.nvidia.com -o jsonpath='{.items[*].spec.toolkit}'
  - id: install-toolkit
    title: Install the toolkit, register it and restart {{ node.runtime.service }}
    notes: "{{ node.platform.cloud != '' ? 'This is a managed pool: a node that is replaced loses it. Give the pool an image that has the toolkit.' : '' }}"
    changes:
      - if: node.platform.packageManager == ''
        runOnNode: "# Install nvidia-container-toolkit with this operating system's package manager: https://docs.nvidia.com/datacenter/cloud-native/container-toolkit/latest/install-guide.html"
      - if: node.platform.packageManager == 'zypper'
        runOnNode:
          - zypper ar https://nvidia.github.io/libnvidia-container/stable/rpm/nvidia-container-toolkit.repo
          - zypper --gpg-auto-import-keys install -y nvidia-container-toolkit
      - if: node.platform.packageManager == 'apt'
        runOnNode:
          - curl -fsSL https://nvidia.github.io/libnvidia-container/gpgkey | gpg --yes --dearmor -o /usr/share/keyrings/nvidia-container-toolkit-keyring.gpg
          - curl -fsSL https://nvidia.github.io/libnvidia-container/stable/deb/nvidia-container-toolkit.list | sed 's#^deb #deb [signed-by=/usr/share/keyrings/nvidia-container-toolkit-keyring.gpg] #' >/etc/apt/sources.list.d/nvidia-container-toolkit.list
          - apt-get update && apt-get install -y nvidia-container-toolkit
      - if: node.platform.packageManager in ['dnf', 'yum']
        runOnNode:
          - curl -fsSL -o /etc/yum.repos.d/nvidia-container-toolkit.repo https://nvidia.github.io/libnvidia-container/stable/rpm/nvidia-container-toolkit.repo
          - >-
            {{ node.platform.packageManager }} install -y nvidia-container-toolkit
      - if: node.platform.distribution == '' && node.runtime.defaultNeeded
        runOnNode: nvidia-ctk runtime configure --runtime={{ node.runtime.service }} --set-as-default
      - if: node.platform.distribution == '' && !node.runtime.defaultNeeded
        runOnNode: nvidia-ctk runtime configure --runtime={{ node.runtime.service }}
      - runOnNode: systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
---
cause: toolkit.device-list-mismatch
title: The toolkit does not accept the plugin's device list strategy
for: node
layer: toolkit
summary: >-
  Unprivileged pods on {{ node.name }} get no GPU: the device plugin passes GPUs by
  {{ node.toolkit.deviceLists }}, which the node does not accept
explanation: >-
  The plugin tells the toolkit which GPUs a container has: by a variable, by volume mounts or by
  CDI. A toolkit that is hardened against NVIDIA_VISIBLE_DEVICES silently ignores the first, and the
  second works only where it is switched on. The node still advertises its GPUs.
fixes:
  - id: match-device-list
    title: Have the plugin pass devices as volume-mounts
    if: ["'envvar' in node.toolkit.deviceLists", node.toolkit.acceptsMounts, has(node.plugin.pod)]
    notes: The plugin needs SYS_ADMIN to see the GPUs itself. In its Helm chart, deviceListStrategy=volume-mounts sets both.
    changes:
      - target: node.plugin.pod
        podSpec:
          containers:
            - name: "{{ node.plugin.pod.trouble.container }}"
              env: [{name: DEVICE_LIST_STRATEGY, value: volume-mounts}]
              securityContext: {allowPrivilegeEscalation: true, capabilities: {add: [SYS_ADMIN]}}
  - id: match-device-list
    title: Have the toolkit accept volume-mounts
    if: ["'volume-mounts' in node.toolkit.deviceLists", "!has(node.toolkit.pod)"]
    changes:
      - host: {toolkit: {accept-nvidia-visible-devices-as-volume-mounts: true}}
  - id: match-device-list
    title: Have the toolkit accept the variable again
    decision: true
    if: ["'envvar' in node.toolkit.deviceLists", "!has(node.toolkit.pod)"]
    notes: Any pod can then give itself GPUs. To stay hardened, switch both the toolkit and the plugin to volume-mounts.
    changes:
      - host: {toolkit: {accept-nvidia-visible-devices-envvar-when-unprivileged: true}}
  - id: match-device-list
    title: Set the plugin's DEVICE_LIST_STRATEGY to one that the node accepts
    notes: >-
      volume-mounts needs accept-nvidia-visible-devices-as-volume-mounts in the toolkit (under the operator,
      the same in capitals in toolkit.env), and the CDI strategies need enable_cdi in containerd 1.7.
    changes:
      - if: has(node.toolkit.pod)
        run: kubectl edit clusterpolicies.nvidia.com
      - if: "!has(node.toolkit.pod) && has(node.plugin.controller)"
        run: kubectl -n {{ node.plugin.controller.namespace }} edit daemonset {{ node.plugin.controller.name }}
---
cause: toolkit.no-cgroups
title: The toolkit does not let containers open the devices
for: node
layer: toolkit
summary: The toolkit on {{ node.name }} has no-cgroups = true, so containers get the driver but cannot open the GPUs
explanation: >-
  no-cgroups is meant for rootless containers. On a Kubernetes node it stops the toolkit from adding
  the GPUs to a container's device cgroup, and NVML fails with "Unknown Error" in every new container.
saw: node.runtime.symptom
fixes:
  - id: use-cgroups
    title: Set no-cgroups = false
    notes: Workloads that have started without their GPUs must be restarted.
    changes:
      - host: {toolkit: {nvidia-container-cli: {no-cgroups: false}}}
      - restart: node.runtime.dependants
  - id: use-cgroups-on-node
    title: Set no-cgroups = false in a root shell on the node
    changes:
      - runOnNode: nvidia-ctk config --in-place --set nvidia-container-cli.no-cgroups=false
      - restart: node.runtime.dependants
---
cause: toolkit.device-access-lost
title: A running container has lost access to its GPUs
for: node
layer: toolkit
summary: Containers on {{ node.name }} lost access to their GPUs when their cgroups were updated
explanation: >-
  The toolkit's hook grants access to the devices without telling the runtime. When systemd reloads,
  or the CPU manager updates a container, its cgroup is rebuilt from what the runtime knows, without
  the GPUs. New containers work, until the next time.
fixes:
  - id: keep-devices
    title: Let the runtime know about the devices, so that they survive a reload
    if: has(node.plugin.pod) && !has(node.toolkit.pod)
    notes:
      - Restart the affected pods when it suits their owners; nothing else gives a running container its GPUs back.
      - PASS_DEVICE_SPECS needs a privileged plugin; the chart's compatWithCPUManager=true sets both. Toolkit 1.18 and CDI avoid the fault too.
    changes:
      - runOnNode:
          - nvidia-ctk system create-dev-char-symlinks --create-all
          - "# The links are lost at a reboot; this rule recreates them."
          - echo 'ACTION=="add", DEVPATH=="/bus/pci/drivers/nvidia", RUN+="/usr/bin/nvidia-ctk system create-dev-char-symlinks --create-all"' >/lib/udev/rules.d/71-nvidia-dev-char.rules
      - target: node.plugin.pod
        podSpec:
          containers:
            - name: "{{ node.plugin.pod.trouble.container }}"
              env: [{name: PASS_DEVICE_SPECS, value: "true"}]
              securityContext: {allowPrivilegeEscalation: true, privileged: true}
  - id: keep-devices
    title: Create the /dev/char links that systemd needs to keep the devices
    notes: Restart the affected pods when it suits their owners. Under the GPU Operator, cdi.enabled avoids the fault for good.
    changes:
      - runOnNode: PATH="$PATH:/usr/local/nvidia/toolkit" nvidia-ctk system create-dev-char-symlinks --create-all
      # The operator's validator makes the links at each boot.
      - if: "!has(node.toolkit.pod)"
        runOnNode:
          - "# The links are lost at a reboot; this rule recreates them."
          - echo 'ACTION=="add", DEVPATH=="/bus/pci/drivers/nvidia", RUN+="/usr/bin/nvidia-ctk system create-dev-char-symlinks --create-all"' >/lib/udev/rules.d/71-nvidia-dev-char.rules
---
cause: toolkit.device-filter
title: The kernel rejects the toolkit's device filter
for: node
layer: toolkit
summary: The kernel on {{ node.name }} rejects the toolkit's cgroup device filter, so GPU containers cannot start
explanation: >-
  Under cgroup v2 the toolkit rewrites the container's eBPF device filter. With
  net.core.bpf_jit_harden = 2 it reads that program back blinded, and the kernel rejects the result.
  CDI needs no rewrite.
fixes:
  - id: allow-filter
    title: Harden the BPF JIT for unprivileged programs only
    notes: If it is not 2 now, upgrade the toolkit to 1.18 or later, which uses CDI.
    changes:
      - runOnNode:
          - echo 'net.core.bpf_jit_harden = 1' >/etc/sysctl.d/99-nvidia-container.conf
          - sysctl -w net.core.bpf_jit_harden=1
---
cause: toolkit.cdi-spec
title: No CDI specification has the requested device
for: node
layer: toolkit
summary: >-
  A container on {{ node.name }}
  {{ line.matches('No devices|communicate with|Not Loaded') ? 'gets the driver but no device files from CDI' : line.contains('no such file') ? 'cannot start, because a CDI specification lists a file that no longer exists' : 'requests a CDI device that is not in any specification there' }}
explanation: >-
  CDI finds a device by kind and name in the files under /etc/cdi and /var/run/cdi. They go stale
  when the driver or the devices change, and /var/run is emptied at boot. The GPU Operator's
  management specification contains only "all", so NVIDIA_VISIBLE_DEVICES cannot pick one GPU from
  it.
saw: node.toolkit.cdiSpecs
fixes:
  - id: mend-cdi
    title: Restart the DRA driver, which writes its specifications again
    notes: A claim that is already prepared keeps its specification, so recreate its pod afterwards.
    if: ["line.matches('k8s[.](gpu|compute-domain)[.]') || node.usesDra", "node.stackPods.exists(pod, pod.role == 'dra-driver')"]
    changes:
      - restart: node.stackPods.filter(pod, pod.role == 'dra-driver')
  - id: mend-cdi
    title: Request the GPU as a resource instead of with NVIDIA_VISIBLE_DEVICES
    if: line.matches('management[.]nvidia[.]com/gpu=') && !line.contains('gpu=all')
    notes: In the affected pod's controller, remove NVIDIA_VISIBLE_DEVICES and runtimeClassName, and set a limit. With your own controller's name, that is
    changes:
      - run:
          - kubectl set env "$CONTROLLER" NVIDIA_VISIBLE_DEVICES-
          - kubectl set resources "$CONTROLLER" --limits={{ node.vendor.resource }}=1
  - id: mend-cdi
    title: Have the device plugin write its specification again
    if: [line.contains('k8s.device-plugin'), has(node.plugin.pod)]
    changes:
      - restart: node.plugin.pod
  - id: mend-cdi
    title: Have the operator's toolkit write its specification again
    if: [has(node.toolkit.pod), "!line.contains(' nvidia.com/gpu=')"]
    changes:
      - restart: node.toolkit.pod
  - id: mend-cdi
    title: Generate the specification again
    changes:
      - if: line.contains('rebellions')
        runOnNode: rbln-ctk cdi generate
      - if: line.contains('amd.com')
        runOnNode: amd-ctk cdi generate
      - if: "!line.matches('rebellions|amd[.]com')"
        runOnNode: nvidia-ctk cdi generate --output=/var/run/cdi/nvidia.yaml
      - if: line.contains('Waiting indefinitely')
        restart: node.plugin.pods
---
cause: toolkit.runc-missing
title: The toolkit finds no low-level runtime
for: node
layer: toolkit
summary: The toolkit on {{ node.name }} cannot find runc or crun
explanation: >-
  nvidia-container-runtime only edits a container's specification, and then runs the first program of
  its "runtimes" setting that is on the PATH. CRI-O and some distributions keep theirs elsewhere.
fixes:
  - id: name-runc
    title: Give the toolkit the full path of runc or crun
    changes:
      - runOnNode:
          - found=$(find /usr /opt /var/lib/rancher -type f \( -name runc -o -name crun \) 2>/dev/null | head -n 1)
          - nvidia-ctk config --config-file {{ node.toolkit.file }} --in-place --set "nvidia-container-runtime.runtimes=${found:?}"
---
cause: toolkit.driver-root
title: The toolkit looks for the driver in the wrong place
for: node
layer: toolkit
summary: The toolkit on {{ node.name }} does not find the driver's libraries under its root
explanation: >-
  The toolkit's "root" is / for a driver on the host and /run/nvidia/driver for the GPU Operator's
  driver container. The old value remains when a node changes from one to the other.
fixes:
  - id: set-root
    title: Have the operator's toolkit look for the driver again
    if: has(node.toolkit.pod)
    changes:
      - restart: node.toolkit.pod
  - id: set-root
    title: Move aside the toolkit that a removed GPU Operator left behind
    if:
      - node.platform.distribution in ['k3s', 'rke2']
      - node.host.file('/usr/local/nvidia/toolkit/.config/nvidia-container-runtime/config.toml').exists
    notes: "{{ node.platform.distribution }} prefers it to the packaged toolkit, which must be installed. Restarting the service leaves containers running."
    changes:
      - runOnNode:
          - mv /usr/local/nvidia/toolkit /usr/local/nvidia/toolkit.removed
          - systemctl restart {{ node.runtime.service }}
  - id: set-root
    title: Point the toolkit at the host's driver
    changes:
      - runOnNode: ldconfig && nvidia-ctk config --in-place --set nvidia-container-cli.root=/
---
cause: toolkit.gpus-exposed
title: Pods that request no GPU can see all of them
for: node
layer: toolkit
severity: advice
summary: "{{ count(size(node.toolkit.exposedTo), 'pod') }} on {{ node.name }} requested no GPU but can use all of them"
explanation: >-
  The nvidia runtime obeys NVIDIA_VISIBLE_DEVICES, which CUDA images set to "all". Such a pod shares
  GPUs that the scheduler has given to others, and no quota counts it.
fixes:
  - id: harden
    title: Accept devices only from the device plugin
    if: has(node.plugin.pod) && !has(node.toolkit.pod)
    notes:
      - Make both changes together, on every node that this plugin runs on. Either alone leaves new pods without GPUs.
      - The exporter and other pods that rely on the variable then need SYS_ADMIN.
    changes:
      - runOnNode: >-
          nvidia-ctk config --in-place --set accept-nvidia-visible-devices-envvar-when-unprivileged=false
          --set accept-nvidia-visible-devices-as-volume-mounts=true
      - target: node.plugin.pod
        podSpec:
          containers:
            - name: "{{ node.plugin.pod.trouble.container }}"
              env: [{name: DEVICE_LIST_STRATEGY, value: volume-mounts}]
              securityContext: {allowPrivilegeEscalation: true, capabilities: {add: [SYS_ADMIN]}}
  - id: harden
    title: Let the operator use CDI, with runc as the default
    notes: Set cdi.enabled to true. A pod that uses the nvidia RuntimeClass can still see every GPU.
    changes:
      - run: kubectl edit clusterpolicies.nvidia.com
---
cause: plugin.missing-privilege
title: The device plugin is missing a capability that its strategy needs
for: pod
layer: plugin
summary: "{{ pod.owner.name }} needs SYS_ADMIN to pass devices as volume mounts, and gets no driver without it"
explanation: >-
  With the volume-mounts strategy, the toolkit is set to ignore NVIDIA_VISIBLE_DEVICES in
  unprivileged containers. The plugin gets its own GPUs through that variable, so it needs
  SYS_ADMIN. Version 0.16.1 of its chart left that out.
subjects: pod.owner
saw:
  - pod.runtime.complaint
  - {text: "device list strategy: {{ pod.node.toolkit.deviceLists }}; not privileged, and no SYS_ADMIN"}
fixes:
  - id: add-capability
    title: Give the plugin SYS_ADMIN
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              securityContext: {allowPrivilegeEscalation: true, capabilities: {add: [SYS_ADMIN]}}
---
cause: toolkit.hook-failed
title: The toolkit cannot put the driver into a container
for: node
layer: toolkit
summary: The toolkit's hook fails on {{ node.name }} while adding the driver to a container, so the container does not start
explanation: >-
  Before a container starts, the toolkit mounts the driver's files into it, links them and updates
  its library cache. That fails when the toolkit is older than the driver or than its own CDI
  specification, or when the image or a volume already contains one of those paths.
fixes:
  - id: clear-path
    title: Remove the path shown in the error from the image or the pod's volume mounts
    if: line.matches('file exists|read-only file system|not a directory|device or resource busy')
    notes: An image that contains the driver's files was built or committed under the nvidia runtime, or installs a driver package.
    changes:
      - run: kubectl get events -A --field-selector reason=Failed
  - id: newer-toolkit
    title: Set a newer toolkit version in the operator's policy
    if: [has(node.toolkit.pod), has(node.operands.policy)]
    notes: The new toolkit restarts the container runtime on every GPU node.
    changes:
      - run:
          - "# Set spec.toolkit.version, or upgrade the operator."
          - kubectl edit {{ node.operands.policy.argument }}
  - id: newer-toolkit
    title: Upgrade the toolkit and its library together
    if: node.platform.packageManager != ''
    notes: "{{ node.platform.cloud != '' ? 'This is a managed pool: a node that is replaced loses it. Give the pool an image that has a newer toolkit.' : '' }}"
    changes:
      - runOnNode: nvidia-container-cli --version
      - if: node.platform.packageManager == 'apt'
        runOnNode: apt-get update && apt-get install -y nvidia-container-toolkit libnvidia-container-tools libnvidia-container1
      - if: node.platform.packageManager != 'apt'
        runOnNode: "{{ node.platform.packageManager }} update -y nvidia-container-toolkit libnvidia-container-tools libnvidia-container1"
  - id: newer-toolkit
    title: Move the node to an image with a newer toolkit
    changes:
      - runOnNode: nvidia-container-cli --version
