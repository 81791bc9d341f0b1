cause: runtime.not-configured
title: The container runtime has no handler for the devices
for: node
if: "!has(node.vendor) || node.vendor.handler != '' || line.matches('NRI|nri[.]sock')"
layer: runtime
summary: >-
  {{ node.runtime.name }} on {{ node.name }} has
  {{ line.matches('NRI|nri[.]sock') ? 'NRI turned off' : 'no ' + node.runtime.handler + ' runtime' }}, so
  containers there cannot see its {{ node.vendor.device }}s
explanation: >-
  The toolkit's runtime puts the driver and the devices into a container. Installing the toolkit
  does not register it: the runtime that the kubelet uses must have it configured as a handler, and
  Docker's settings do not apply to containerd. Without it the device plugin finds no driver, and a
  pod that uses the handler gets no sandbox.
saw: node.runtime.symptom
fixes:
  - id: configure-runtime
    title: Turn on NRI and CDI in {{ node.runtime.name }}
    if: node.operands.usesNri
    notes: In NRI mode the operator's toolkit leaves the runtime's files alone. On k3s, RKE2 and MicroK8s, make the change in the template.
    changes:
      - if: node.runtime.name == 'cri-o'
        runOnNode: printf '[crio.nri]\nenable_nri = true\n' >/etc/crio/crio.conf.d/99-nri.conf
      - if: node.runtime.name != 'cri-o'
        runOnNode:
          - '# In the config, set disable = false under [plugins."io.containerd.nri.v1.nri"], and enable_cdi = true in the CRI table. Then:'
      - runOnNode:
          - systemctl restart {{ node.runtime.service }}
          - ls /var/run/nri/nri.sock
      - restart: node.toolkit.pod
  - id: configure-runtime
    title: Have the operator's toolkit configure {{ node.runtime.name }} again
    if: has(node.toolkit.pod)
    notes: The toolkit writes the handler only when it starts. If configuration management owns the file, keep it from removing the handler again.
    changes:
      - restart: node.toolkit.pod
      - restart: node.runtime.dependants.filter(pod, pod.stalled)
  - id: configure-runtime
    title: Put the toolkit's folder on the PATH of {{ node.runtime.service }}, so that it detects the runtime
    if: [node.probed, node.runtime.detectsToolkit, has(node.toolkit.program), "!node.toolkit.program.matches('^(/usr(/local)?)?/s?bin/|^/usr/local/[^/]+/toolkit/')"]
    changes:
      - runOnNode:
          - >-
            echo {{ 'PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:' + node.toolkit.program.substring(0, node.toolkit.program.lastIndexOf('/')) }}
            >> {{ '/etc/default/' + node.runtime.service }}
          - systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
  - id: configure-runtime
    title: "Add the {{ node.runtime.handler }} runtime{{ node.runtime.defaultNeeded ? ' as the default' : '' }} {{ node.runtime.watchesDropIns ? 'in a drop-in' : 'and restart ' + node.runtime.service }}"
    changes:
      - host: {addHandler: true, setDefault: node.runtime.defaultNeeded}
      - restart: node.runtime.dependants
  - id: configure-runtime
    title: Give the node an image that has the NVIDIA runtime
    if: node.platform.immutable
    changes:
      - if: node.osImage.contains('Talos')
        run:
          - "# Build an installer with the siderolabs/nvidia-container-toolkit-* and driver extensions at https://factory.talos.dev, then:"
          - talosctl --nodes {{ node.name }} upgrade --image "$INSTALLER"
      - if: node.osImage.contains('Bottlerocket')
        run:
          - "# Replace the node group with one of this AMI, which has the driver, the runtime and the plugin:"
          - "aws eks create-nodegroup --ami-type {{ node.platform.architecture == 'arm64' ? 'BOTTLEROCKET_ARM_64_NVIDIA' : 'BOTTLEROCKET_x86_64_NVIDIA' }} --generate-cli-skeleton"
      - if: node.osImage.contains('Container-Optimized')
        run:
          - "# COS needs no handler with GKE's own driver and plugin. Have GKE install them:"
          - gcloud container node-pools update "$POOL" --cluster "$CLUSTER" --location "$LOCATION" --accelerator "type=$GPU,count=$COUNT,gpu-driver-version=default"
      - if: node.osImage.matches('CoreOS|Flatcar')
        run:
          - "# Here the GPU Operator installs the toolkit and configures the runtime. Check that its toolkit is on:"
          - kubectl get clusterpolicies.nvidia.com -o jsonpath='{.items[*].spec.toolkit}'
  - id: configure-runtime
    title: Restart {{ node.runtime.service }} so that it detects and registers the toolkit
    if: node.platform.distribution in ['k3s', 'rke2'] && node.runtime.name == 'containerd'
    changes:
      - runOnNode: command -v nvidia-container-runtime && systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
  - id: configure-runtime
    title: Add the {{ node.runtime.handler }} runtime in a drop-in, which k0s loads by itself
    if: node.platform.distribution == 'k0s' && node.runtime.service != node.runtime.name && node.runtime.name == 'containerd'
    notes: >-
      If /etc/k0s/containerd.toml does not start with "# k0s_managed=true", put the same settings there and restart
      {{ node.runtime.service }}. With --probe, gpumedic reads the node's files and gives the exact edit.
    changes:
      - runOnNode: >-
          printf '%s\n' {{ cel.bind(table, node.runtime.version.startsWith('1.') ? 'io.containerd.grpc.v1.cri' : 'io.containerd.cri.v1.runtime',
          ['version = ' + (node.runtime.version.startsWith('1.') ? '2' : '3'), '[plugins."' + table + '".containerd]']
          + (node.runtime.defaultNeeded ? ['default_runtime_name = "nvidia"'] : [])
          + ['[plugins."' + table + '".containerd.runtimes.nvidia]', 'runtime_type = "io.containerd.runc.v2"',
          'options.BinaryName = "/usr/bin/nvidia-container-runtime"']) }} >/etc/k0s/containerd.d/nvidia.toml && sleep 10
      - restart: node.runtime.dependants
  - id: configure-runtime
    title: Add the runtime with nvidia-ctk and restart {{ node.runtime.service }}
    notes:
      - "{{ node.probed ? '' : 'With --probe, gpumedic reads the files of the node and gives the exact edit.' }}"
      - "{{ node.runtime.name == 'cri-o' ? 'CRI-O does not start if the new handler finds no conmon. Check its monitor_path before the restart.' : '' }}"
    changes:
      - if: node.platform.distribution == 'microk8s'
        run: microk8s enable nvidia
      - if: node.platform.distribution != 'microk8s' && node.runtime.defaultNeeded
        runOnNode:
          - nvidia-ctk runtime configure --runtime={{ node.runtime.service }} --set-as-default
          - systemctl restart {{ node.runtime.service }}
      - if: node.platform.distribution != 'microk8s' && !node.runtime.defaultNeeded
        runOnNode:
          - nvidia-ctk runtime configure --runtime={{ node.runtime.service }}
          - systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
  - id: configure-runtime-on-node
    title: Do the same in a root shell on the node
    if: "!has(node.toolkit.pod)"
    changes:
      - host: {addHandler: true, setDefault: node.runtime.defaultNeeded, onNode: true}
      - restart: node.runtime.dependants
---
cause: runtime.not-restarted
title: The container runtime has not loaded its new configuration
for: node
if: "!has(node.vendor) || node.vendor.handler != ''"
layer: runtime
summary: >-
  {{ node.runtime.service }} on {{ node.name }} needs a restart: it has not loaded the
  {{ node.runtime.handler }} runtime that was set up after it started
explanation: >-
  A runtime reads its configuration once, when it starts. k3s and RKE2 also look for the toolkit
  only then. Pods keep the runtime that they started with, so the stack's pods must be recreated
  afterwards.
saw:
  - source: "{{ node.name }}:PATH"
    text: "{{ node.runtime.detectsToolkit ? node.toolkit.program + ' is installed, and is registered at the next start' : '' }}"
  - node.runtime.symptom
fixes:
  - id: restart-runtime
    title: Restart {{ node.runtime.service }}
    notes: "{{ has(node.toolkit.pod) ? 'The operator does this itself unless its toolkit.env sets a RESTART_MODE of none.' : '' }}"
    changes:
      - host: {restartRuntime: true}
      - restart: node.runtime.dependants
  - id: restart-runtime-on-node
    title: Do the same in a root shell on the node
    changes:
      - host: {restartRuntime: true, onNode: true}
      - restart: node.runtime.dependants
---
cause: runtime.config-not-loaded
title: The handler is configured where the runtime does not read it
for: node
if: "!has(node.vendor) || node.vendor.handler != ''"
layer: runtime
summary: >-
  The {{ node.runtime.handler }} runtime is configured on {{ node.name }}, but not where
  {{ node.runtime.name }} reads it
explanation: >-
  containerd reads only the files that its config imports, and only the table of that config's
  version. Before 2.0, an import that touches the CRI table replaces all of it. CRI-O reads
  crio.conf.d and not conf.d. k3s, RKE2 and MicroK8s regenerate their file at each start. None of
  them warns about what it ignores.
saw: node.runtime.symptom
fixes:
  - id: load-settings
    title: Move the import's CRI settings into the file that the operator's toolkit edits
    if: [has(node.toolkit.pod), "node.runtime.ignoredHandlers.exists(each, each.text.contains('replaces'))"]
    notes: The toolkit would write to the replaced table again, so restarting it alone changes nothing.
    changes:
      - runOnNode:
          - ${EDITOR:-vi} {{ node.runtime.file }} /etc/containerd/config.toml
          - systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
  - id: load-settings
    title: Have the operator's toolkit configure {{ node.runtime.name }} again
    if: has(node.toolkit.pod)
    notes: If the handler lands in the same place, point CONTAINERD_CONFIG in the ClusterPolicy's toolkit.env at the file that the runtime reads.
    changes:
      - restart: node.toolkit.pod
      - restart: node.runtime.dependants.filter(pod, pod.stalled)
  - id: load-settings
    title: "Put the handler where {{ node.runtime.name }} reads it{{ node.runtime.watchesDropIns ? '' : ' and restart ' + node.runtime.service }}"
    changes:
      - host: {addHandler: true, setDefault: node.runtime.defaultNeeded || size(node.runtime.ignoredDefaults) > 0}
      - restart: node.runtime.dependants
  - id: load-settings
    title: Move the settings by hand and restart {{ node.runtime.service }}
    changes:
      - runOnNode:
          - grep -rln {{ node.runtime.handler }} /etc/containerd /etc/crio | xargs -o "${EDITOR:-vi}"
          - systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
  - id: load-settings-on-node
    title: Do the same in a root shell on the node
    if: "!has(node.toolkit.pod)"
    changes:
      - host: {addHandler: true, setDefault: node.runtime.defaultNeeded || size(node.runtime.ignoredDefaults) > 0, onNode: true}
      - restart: node.runtime.dependants
---
cause: runtime.config-invalid
title: The container runtime rejects its configuration
for: node
layer: runtime
summary:
  - "{{ node.runtime.name }} on {{ node.name }} cannot use its configuration{{ size(node.runtime.errors.all) > 0 ? ': ' + node.runtime.errors.all[0].text : ', whose ' + node.runtime.handler + ' handler has no runtime_type' }}"
  - "{{ node.runtime.name }} on {{ node.name }} cannot use its configuration"
explanation: >-
  A runtime that cannot load its configuration exits, or runs without CRI, and its node stops being
  Ready. No pod can start there, so it has to be fixed on the machine itself. A drop-in of a newer
  config version than the main file is fatal from containerd 2.3.
fixes:
  - id: mend-config
    title: Move the drop-in away and restart {{ node.runtime.service }}
    if: size(node.runtime.errors.dropIns) > 0
    notes: >-
      This brings the node back without the drop-in's settings. Before
      {{ has(node.toolkit.pod) ? "the operator's toolkit" : 'anything' }} writes it again, fix the
      cause: for a config version, bring the main file up to date with containerd config migrate.
    changes:
      - runOnNode:
          - mkdir -p /var/backups && mv {{ node.runtime.errors.dropIns }} /var/backups/
          - systemctl restart {{ node.runtime.service }}
  - id: mend-config
    title: Have the operator's toolkit write the handler again
    if: [node.ready, has(node.toolkit.pod), node.runtime.handlerLacksType]
    notes: Toolkit 1.19.1 can leave runtime_type out. Set toolkit.version in the ClusterPolicy to v1.20.0 or later.
    changes:
      - restart: node.toolkit.pod
  - id: mend-config
    title: Complete the {{ node.runtime.handler }} handler and restart {{ node.runtime.service }}
    if: >-
      node.runtime.handlerLacksType
      || node.runtime.errors.all.exists(each, each.text.contains('default runtime is "' + node.runtime.handler + '"'))
    changes:
      - host: {addHandler: true, onNode: true}
      - restart: node.runtime.dependants
  - id: mend-config
    title: Correct the file and restart {{ node.runtime.service }}
    changes:
      - runOnNode:
          - "${EDITOR:-vi} {{ size(node.runtime.errors.files) > 0 ? node.runtime.errors.files : [node.runtime.file] }}"
          - systemctl restart {{ node.runtime.service }}
  - id: mend-config
    title: Read the runtime's own message
    changes:
      - runOnNode: journalctl -u {{ node.runtime.service }} -n 30
---
cause: runtime.binary-missing
title: The handler's binary does not exist
for: node
layer: runtime
summary:
  - "{{ node.runtime.name }} on {{ node.name }} runs {{ node.runtime.missingProgram }}, which does not exist"
  - "{{ node.runtime.name }} on {{ node.name }} cannot find the toolkit's program"
explanation: >-
  A runtime does not check a handler's program until a pod needs it. If that handler is the default,
  no new pod can start on the node, not even a diagnostic one. Packages install the program in
  /usr/bin and the GPU Operator in /usr/local/nvidia/toolkit.
fixes:
  - id: mend-program
    title: Have the operator's toolkit install its programs again
    if: has(node.toolkit.pod)
    changes:
      - restart: node.toolkit.pod
  - id: mend-program
    title: Point the handler at {{ node.toolkit.program }} and restart {{ node.runtime.service }}
    if: [has(node.toolkit.program), "!node.runtime.handlerIsDefault"]
    changes:
      - host: {addHandler: true}
      - restart: node.runtime.dependants
  - id: mend-program-on-node
    title: In a root shell on the node, point the handler at {{ node.toolkit.program }}
    if: ["!has(node.toolkit.pod)", has(node.toolkit.program)]
    changes:
      - host: {addHandler: true, onNode: true}
      - restart: node.runtime.dependants
  - id: mend-program-on-node
    title: Reinstall the toolkit, and point the handler at it
    if: "!has(node.toolkit.pod)"
    changes:
      - if: node.platform.packageManager == ''
        runOnNode: "# Reinstall nvidia-container-toolkit with this operating system's package manager."
      - if: node.platform.packageManager == 'zypper'
        runOnNode: zypper install -y --force nvidia-container-toolkit nvidia-container-toolkit-base
      - if: node.platform.packageManager == 'apt'
        runOnNode: apt-get install --reinstall -y nvidia-container-toolkit nvidia-container-toolkit-base
      - if: node.platform.packageManager in ['dnf', 'yum']
        runOnNode: >-
            {{ node.platform.packageManager }} install -y nvidia-container-toolkit && {{ node.platform.packageManager }} reinstall -y nvidia-container-toolkit-base
      - if: node.platform.distribution == ''
        runOnNode: nvidia-ctk runtime configure --runtime={{ node.runtime.service }}
      - runOnNode: systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
---
cause: runtime.cgroup-driver-mismatch
title: The handler and the kubelet use different cgroup drivers
for: node
layer: runtime
summary: >-
  Cgroup driver mismatch on {{ node.name }}: the {{ node.runtime.handler }} handler differs from the
  kubelet, so its pods are stopped or never start
explanation: >-
  SystemdCgroup is set for each handler, and one that is added later does not inherit runc's. Its
  containers land in cgroups that the kubelet treats as orphaned, so they are repeatedly stopped
  within minutes, with no error.
fixes:
  - id: match-cgroups
    title: Set the handler's SystemdCgroup in a template for the generated file
    if: [node.runtime.detectsToolkit, node.runtime.kubeletUsesSystemd, "!(node.runtime.file in node.host.files)"]
    notes: A newer {{ node.platform.distribution }} sets this itself. Remove the template when you upgrade.
    changes:
      - runOnNode:
          - sed '/BinaryName.*nvidia/a SystemdCgroup = true' {{ '/var/lib/rancher/' + node.platform.distribution + '/agent/etc/containerd/config.toml' }} >{{ node.runtime.file }}
          - systemctl restart {{ node.runtime.service }}
      - restart: node.runtime.dependants
  - id: match-cgroups
    title: Have the operator's toolkit copy runc's settings again
    if: has(node.toolkit.pod)
    changes:
      - restart: node.toolkit.pod
      - restart: node.runtime.dependants
  - id: match-cgroups
    title: Set the handler to the kubelet's cgroup driver and restart {{ node.runtime.service }}
    if: "!node.runtime.detectsToolkit"
    changes:
      - host: {addHandler: true}
      - restart: node.runtime.dependants
  - id: match-cgroups
    title: Compare the handlers' SystemdCgroup, and make them equal
    changes:
      - runOnNode: crictl info | grep -e BinaryName -e SystemdCgroup
