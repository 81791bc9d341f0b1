id: plugin-placement
title: The device plugin has no pod on a node
for: placement
steps:
  - ask: If the plugin is a host service, has it had time to report?
    layer: plugin
    if: placement.node.platform.pluginOnHost
    byHand: systemctl status {{ placement.node.platform.pluginUnit }}
    ok: "!placement.node.startup.pluginIsNew"
    saw: {text: "it joined {{ placement.node.age }} ago"}
    otherwise: node.starting
  - ask: Is a device plugin installed?
    layer: plugin
    byHand: kubectl get daemonsets -A
    ok: has(placement.controller)
    saw:
      - source: daemonsets
        text: "{{ has(placement.controller) ? placement.controller.name + ' advertises' : 'none advertises' }} {{ placement.node.vendor.resource }}"
      - text: "{{ count(placement.node.allocatableDevices, placement.node.vendor.device) }} in Allocatable; it counts as an accelerator node because of {{ placement.node.markedBy }}"
    otherwise: plugin.not-installed
  - ask: Does it tolerate the node's taints?
    layer: plugin
    byHand: kubectl get node {{ placement.node.name }} -o 'jsonpath={.spec.taints}'
    if: has(placement.controller)
    ok: size(placement.untoleratedTaints) == 0
    saw:
      - text: "{{ size(placement.node.taints) == 0 ? 'no taints' : 'tainted ' }}{{ placement.node.taints }}"
    otherwise: plugin.taint-not-tolerated
  - ask: Do its selector and affinity match the node?
    layer: plugin
    byHand: kubectl get node {{ placement.node.name }} --show-labels
    if: has(placement.controller)
    ok: placement.selected
    saw:
      - source: "{{ placement.controller }}"
        text: "{{ placement.selected ? 'it selects ' : 'it requires ' + placement.unmet.join(', ') + ', which does not match ' }}{{ placement.node.name }}"
    otherwise: plugin.selector-mismatch
  - follow: runtime-class
  - ask: Does the API server admit its pods?
    layer: pod
    byHand: kubectl describe daemonset -n {{ placement.controller.namespace }} {{ placement.controller.name }}
    if: has(placement.controller)
    ok: size(placement.controller.admission.refusals) == 0
    saw: placement.controller.admission.refusals
    otherwise: component.admission-denied
  - ask: Has it had time to create a pod?
    layer: pod
    byHand: kubectl get node {{ placement.node.name }}
    ok: placement.node.age > duration('1m') && !placement.node.startup.pluginIsLeaving
    saw: {text: "it joined {{ placement.node.age }} ago"}
    otherwise: node.starting
  - ask: Has it created a pod for the node?
    layer: pod
    byHand: kubectl get pods -n {{ placement.controller.namespace }} -l {{ placement.controller.selector }} -o wide
    if: has(placement.controller)
    ok: placement.scheduled || size(placement.waiting) > 0
    saw: {source: "{{ placement.controller }}", text: "it has {{ count(size(placement.controller.pods), 'pod') }} in all"}
    otherwise: [component.admission-denied, plugin.not-scheduled]
  - ask: Is its pod scheduled on the node?
    layer: scheduler
    byHand: kubectl describe daemonset -n {{ placement.controller.namespace }} {{ placement.controller.name }}
    if: has(placement.controller)
    ok: placement.scheduled
    saw: placement.waiting
    otherwise: plugin.not-scheduled
---
cause: plugin.not-installed
title: No device plugin is installed
for: node
layer: plugin
summary: >-
  {{ node.platform.pluginOnHost ? "The host's device plugin service does not advertise" : 'No device plugin advertises' }}
  the {{ node.vendor.device }}s of {{ node.name }}
explanation: >-
  The kubelet only learns about accelerators from a device plugin, usually a DaemonSet. Most clouds
  install at most the driver, and leave the plugin to you.
groupBy: "{{ node.vendor.id }} {{ node.platform.pluginOnHost }}"
fixes:
  - id: install-plugin
    title: Restart the device plugin's service
    if: node.platform.pluginOnHost
    changes:
      - runOnNode:
          - journalctl -u {{ node.platform.pluginUnit }} -n 50 --no-pager
          - systemctl restart {{ node.platform.pluginUnit }}
  - id: install-plugin
    title: See whether the DRA driver on the node publishes its {{ node.vendor.device }}s
    if: node.stackPods.exists(pod, pod.role == 'dra-driver')
    notes: A device plugin beside it would hand each device out twice. Install one only if the driver is not meant to publish them.
    changes:
      - run: kubectl get resourceslices --field-selector spec.nodeName={{ node.name }}
  - id: install-plugin
    title: Let the GPU Operator run its device plugin
    decision: cluster.acceleratorNodes.exists(each, each.usesDra)
    notes: "{{ cluster.acceleratorNodes.exists(each, each.usesDra) ? 'It would also run where DRA manages the GPUs. Label those nodes nvidia.com/gpu.deploy.device-plugin=false first.' : '' }}"
    if: [node.driver.nvidia, node.operands.managed, has(node.operands.policy)]
    changes:
      - target: node.operands.policy.ref
        patch: {spec: {devicePlugin: {enabled: true}}}
  - id: install-plugin
    title: See why AMD's GPU Operator runs no device plugin
    if:
      - node.vendor.id == 'amd'
      - size(cluster.objects('DeviceConfig')) > 0
    notes: A plugin that you install yourself would clash with the operator's.
    changes:
      - run:
          - "# Set spec.devicePlugin.enableDevicePlugin to true, unless spec.draDriver is meant to serve the GPUs."
          - kubectl edit deviceconfigs.amd.com -n {{ cluster.objects('DeviceConfig')[0].namespace }} {{ cluster.objects('DeviceConfig')[0].name }}
  - id: install-plugin
    title: "Install {{ node.vendor.name }}'s device plugin"
    if: has(node.plugin.manifest)
    notes:
      - It runs only on nodes labelled {{ node.vendor.plugin.nodeLabel }}=true, so give new nodes that label.
      - "{{ cluster.acceleratorNodes.exists(each, each.usesDra) ? 'Its affinity excludes the current DRA nodes by name. Add any new DRA node to that list.' : '' }}"
    changes:
      - if: "!(node.vendor.plugin.nodeLabel in node.labels) || node.labels[node.vendor.plugin.nodeLabel] != 'true'"
        label: {"{{ node.vendor.plugin.nodeLabel }}": "true"}
      - create: "{{ node.plugin.manifest }}"
  - id: install-plugin
    title: "Install {{ node.vendor.name }}'s chart"
    if: node.vendor.plugin.chart != ''
    notes: "{{ node.operands.discovery.labelled ? '' : 'It needs Node Feature Discovery, which has not labelled this node; add --set nfd.enabled=true.' }}"
    changes:
      - run: >-
          helm install {{ node.vendor.plugin.chart }} {{ node.vendor.plugin.chart }} --repo {{ node.vendor.plugin.repository }}
          --namespace {{ node.vendor.plugin.namespace }} --create-namespace
  - id: install-plugin
    title: Install the vendor's device plugin
    changes:
      - run:
          - "# Install the device plugin for {{ node.vendor.resource }}. {{ node.vendor.guide }}"
          - kubectl describe node {{ node.name }}
---
cause: plugin.taint-not-tolerated
title: The device plugin does not tolerate the node's taint
for: placement
layer: plugin
summary: >-
  {{ placement.controller.name }} does not tolerate {{ placement.untoleratedTaints }},
  so it has no pod on {{ placement.node.name }}
explanation: >-
  A DaemonSet gets no pod on a node with a taint that it does not tolerate, and Kubernetes reports
  no error. Without the plugin the node advertises no device.
subjects: placement.controller
fixes:
  - id: tolerate
    title: Add a toleration for the taint
    notes: "{{ placement.controller.management.editable.kind == 'deviceconfig' ? 'If the operator installs the driver, spec.driver.tolerations needs the toleration too.' : '' }}"
    changes:
      - target: placement.controller
        tolerate: placement.untoleratedTaints
      # The NPU Operator has no setting for all of its DaemonSets, and the plugin waits for the others.
      - if: placement.node.vendor.id == 'rebellions'
        target: placement.node.operands.repelled.filter(each, each.ref != placement.controller.ref)
        tolerate: placement.untoleratedTaints
      - if: ["!placement.selected", placement.labelsWouldDo]
        label: "{{ placement.missingLabels }}"
---
cause: plugin.selector-mismatch
title: The device plugin's selector does not match the node
for: placement
layer: plugin
summary: >-
  {{ placement.controller.name }} does not select {{ placement.node.name }}: it runs only on nodes
  with {{ placement.unmet }}
explanation: >-
  A DaemonSet gets pods only on the nodes that match its node selector and affinity, and Kubernetes
  reports no error for the others. NVIDIA's chart requires a label that Node Feature Discovery or
  you must set.
subjects: placement.controller
fixes:
  - id: label-node
    title: Add the required labels to the node
    if: placement.labelsWouldDo
    decision: "!placement.node.accelerated"
    notes:
      - "{{ placement.node.accelerated ? '' : 'Label only the nodes that have a device; --probe shows which do.' }}"
      - Put them on the node's pool or template too, or the next node will not have them.
    changes: {label: "{{ placement.missingLabels }}"}
  - id: widen-selector
    title: Change its selector or affinity
    if: "!placement.labelsWouldDo || !has(placement.controller.management.policy)"
    changes:
      - run: kubectl edit {{ placement.controller.management.editable.kind }} -n {{ placement.controller.namespace }} {{ placement.controller.management.editable.name }}
---
cause: plugin.not-scheduled
title: The device plugin's pod is not scheduled on the node
for: placement
affected: placement.waitingPods
layer: scheduler
summary: "{{ placement.controller.name }} has no pod on {{ placement.node.name }}, although it selects that node"
explanation: >-
  Its pod waits for CPU, memory, a port or a pod slot on the node, or the DaemonSet has not created
  one. With the priority class system-node-critical, it preempts a lower-priority pod.
subjects: placement.controller
fixes:
  - id: raise-priority
    title: Let it preempt other pods
    if: size(placement.waiting) > 0
    changes:
      - target: placement.controller
        podSpec: {priorityClassName: system-node-critical}
  - id: describe
    title: Read the DaemonSet's events
    changes:
      - run: kubectl describe daemonset -n {{ placement.controller.namespace }} {{ placement.controller.name }}
---
cause: plugin.on-cpu-node
title: The device plugin crashes on nodes that have no accelerator
for: pod
accounts: true
layer: plugin
severity: warning
summary: "{{ pod.owner.name }} fails on {{ pod.nodeName }}, which shows no sign of {{ pod.onOtherVendorsNode ? pod.vendor.name + ' ' + pod.vendor.device + 's' : 'a ' + pod.vendor.device }}"
explanation: >-
  Its DaemonSet has no node selector. NVIDIA's manifest let the plugin idle on such nodes up to
  v0.17; from v0.18 it exits. No GPU is lost, but the noise hides real failures.
subjects: pod.owner
fixes:
  - id: confine
    title: Run it only on the accelerator nodes
    if: [pod.vendor.plugin.nodeLabel != '', has(pod.controller)]
    notes: Give new accelerator nodes the label {{ pod.vendor.plugin.nodeLabel }}=true too, or they get no plugin.
    changes:
      - target: pod.trouble.stack.unlabelledNodes
        label: {"{{ pod.vendor.plugin.nodeLabel }}": "true"}
      - target: pod.controller
        podSpec: {nodeSelector: {"{{ pod.vendor.plugin.nodeLabel }}": "true"}}
  - id: confine
    title: Give it a node selector that matches only the accelerator nodes
    changes:
      - run: kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
---
cause: plugin.started-too-early
title: The device plugin started before the host was ready
for: node
layer: plugin
summary: "The device plugin started too early on {{ node.name }}, found no {{ node.vendor.device }}, and does not look again"
explanation: >-
  The plugin looks for devices once. A container also keeps the runtime and the libraries that it was
  created with, so only a new pod sees what has been installed since.
fixes:
  - id: restart-plugin
    title: Recreate the device plugin's pod on this node
    changes: {restart: node.plugin.pods}
---
cause: plugin.registration-failed
title: The device plugin cannot reach the kubelet's socket
for: node
layer: plugin
summary: "The device plugin on {{ node.name }} cannot register with the kubelet"
explanation: >-
  It registers through kubelet.sock in /var/lib/kubelet/device-plugins. That folder does not move with
  the kubelet's --root-dir, so a hostPath that was changed to follow it leads nowhere.
subjects: node.plugin.pods.map(pod, pod.owner)
fixes:
  - id: mount-sockets
    title: See what blocks its access to the socket
    if: line.contains('permission denied')
    notes: Under SELinux the plugin needs the type container_device_plugin_t or a privileged container, and the kubelet must run as kubelet_t.
    changes:
      - runOnNode: [ls -lZ /var/lib/kubelet/device-plugins/, ps -Z -C kubelet, ausearch -m avc -ts recent]
  - id: mount-sockets
    title: Upgrade the plugin, since the kubelet cannot connect back to it
    if: [line.contains('failed to dial device plugin'), size(node.plugin.misplacedSockets) == 0]
    notes: Since Kubernetes 1.25 the kubelet connects during the registration, so a plugin must already be listening then.
    changes:
      - run:
          - "# Set IMAGE to a current release first. Under Helm or an operator, change it there instead."
          - kubectl set image -n {{ node.plugin.pod.namespace }} daemonset/{{ node.plugin.controller.name }} {{ node.plugin.pod.trouble.container }}="$IMAGE"
  - id: mount-sockets
    title: Mount the folder that contains the kubelet's socket
    if: size(node.plugin.misplacedSockets) > 0
    changes:
      - target: node.plugin.controller
        podSpec:
          volumes:
            - name: "{{ node.plugin.misplacedSockets[0] }}"
              hostPath: {path: /var/lib/kubelet/device-plugins}
  - id: mount-sockets
    title: Restart the kubelet to recreate its socket
    notes: If the kubelet runs in a container or a snap, point the plugin's hostPath at the folder that contains its kubelet.sock.
    changes:
      - runOnNode: ls -l /var/lib/kubelet/device-plugins/
      - {if: node.platform.kubeletUnit != '', runOnNode: "systemctl restart {{ node.platform.kubeletUnit }}"}
      - restart: node.plugin.pods
---
cause: plugin.registration-failed
title: A DRA driver runs but has not registered with the kubelet
for: placement
layer: plugin
summary: "The DRA driver on {{ placement.node.name }} runs but is not registered with the kubelet, so pods with claims cannot start"
explanation: >-
  The kubelet finds a DRA driver by its socket in plugins_registry, under the kubelet's --root-dir. Where that
  is not /var/lib/kubelet, as on MicroK8s and k0s, the driver must be told the real path. The driver
  also serves no claims of a half that is turned off, such as compute domains.
subjects: placement.pods.map(each, each.owner)
groupBy: "{{ placement.controller }}"
fixes:
  - id: compare-folders
    title: Compare the kubelet's root directory with the driver's hostPath volumes
    changes:
      - run: kubectl get daemonset -n {{ placement.controller.namespace }} {{ placement.controller.name }} -o 'jsonpath={.spec.template.spec.volumes[*].hostPath.path}'
      - target: placement.node
        runOnNode: [ps -o args= -C kubelet, ls -l /var/lib/kubelet/plugins_registry/]
  - id: register-again
    title: Restart the DRA driver on the node, so that it registers again
    changes:
      - restart: placement.pods
---
cause: plugin.mig-access
title: The device plugin is not allowed to read the MIG instances
for: pod
layer: plugin
summary: "{{ pod.owner.name }} is not allowed to read the MIG instances of {{ pod.nodeName }}"
explanation: >-
  Reading a GPU in MIG mode needs the MIG monitor capability. The toolkit grants it to a container
  that has SYS_ADMIN and NVIDIA_MIG_MONITOR_DEVICES=all; the static manifest has neither.
subjects: pod.owner
fixes:
  - id: grant-mig-monitor
    title: Let it monitor MIG devices
    notes: With Helm, setting migStrategy does the same.
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              env: [{name: NVIDIA_MIG_MONITOR_DEVICES, value: all}]
              securityContext: {allowPrivilegeEscalation: true, capabilities: {add: [SYS_ADMIN]}}
---
cause: plugin.device-denied
title: The device plugin is not allowed to open the device files
for: pod
layer: plugin
summary: "{{ pod.owner.name }} is not allowed to open the device files of {{ pod.nodeName }}"
explanation: >-
  Under SELinux an ordinary container is denied the devices and the kubelet's socket. Without SELinux,
  the files' mode and group are the reason.
subjects: pod.owner
fixes:
  - id: find-denial
    title: See what denies the access
    changes:
      - {if: has(pod.vendor) && pod.vendor.id == 'nvidia', runOnNode: ls -lZ /dev/nvidia*}
      - runOnNode: [getenforce, ausearch -m avc -ts recent]
  - id: privileged
    title: Run it privileged
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              securityContext: {privileged: true, allowPrivilegeEscalation: true}
---
cause: plugin.inotify-exhausted
title: The node has run out of inotify instances
for: node
layer: plugin
summary: "{{ node.name }} has run out of inotify instances, so its device plugin, or a pod that the plugin waits for, cannot watch a folder"
explanation: >-
  All containers that run as root share one limit, fs.inotify.max_user_instances, which is 128 by
  default. The error reads "too many open files", though no limit on files is reached.
saw:
  - source: "{{ node.name }}:/proc/sys/fs/inotify/max_user_instances"
    text: "{{ node.host.files.filter(path, path.endsWith('/max_user_instances')).map(path, node.host.files[path].trim()) }}"
fixes:
  - id: raise-limit
    title: Raise the limit, now and for later boots
    changes:
      - runOnNode:
          - echo fs.inotify.max_user_instances=8192 > /etc/sysctl.d/90-inotify.conf
          - sysctl -w fs.inotify.max_user_instances=8192
      - restart: node.plugin.pods
---
cause: plugin.config-invalid
title: The device plugin rejects its configuration
for: pod
layer: plugin
summary: "{{ pod.owner.name }} rejects its configuration on {{ pod.nodeName }}"
explanation: >-
  The node's label nvidia.com/device-plugin.config must name a key of the plugin's ConfigMap. A
  sharing block needs at least two replicas, and may list only GPUs that the node has; to turn
  sharing off, remove the block. MPS does not work with MIG.
subjects: pod.owner
fixes:
  - id: compare-config
    title: Compare the node's label with the ConfigMap, and correct one
    changes:
      - run:
          - kubectl get node {{ pod.nodeName }} -L nvidia.com/device-plugin.config
          - kubectl get configmaps -n {{ pod.namespace }} -o yaml
