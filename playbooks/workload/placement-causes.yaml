cause: workload.request-exceeds-node
title: The pod requests more devices than any node has
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.topOwner }} requests {{ pod.scheduling.wanted }} in one pod, more than
    {{ pod.waiting ? 'any matching node has' : pod.scheduling.rejection.obstacle == 'size' ? pod.nodeName + ' (its nodeName) has' : 'its node allows (one share for each pod)' }}
explanation: >-
  A pod runs on one node, so the cluster's total does not count. Its request is the sum over its
  containers and native sidecars; an ordinary init container counts only if it requests more.
  Containers cannot share a device by both requesting it. Request fewer, spread the work over
  several pods, or add a larger node.
saw: [pod.scheduling.reasons, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: unpin
    title: Let the scheduler choose its node
    decision: true
    notes: Its author pinned it to {{ pod.nodeName }} with nodeName.
    if: pod.scheduling.rejection.obstacle != 'none'
    changes:
      - podSpec: {nodeName: null}
  - id: adjust-pod
    title: "Request one {{ pod.waiting ? 'device in each pod' : 'share of the GPU' }}"
    if: "pod.waiting ? !has(pod.scheduling.wayIn) : pod.scheduling.rejection.obstacle == 'none'"
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              resources:
                limits: {"{{ pod.scaleUp.resource }}": "1"}
                requests: {"{{ pod.scaleUp.resource }}": "1"}
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
---
cause: workload.taint-not-tolerated
title: The pod does not tolerate the accelerator nodes' taint
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.topOwner }} does not tolerate the taints of
    {{ pod.scaleUp.objection.obstacle == 'taint' ? 'the pool that would scale up for it' : pod.scheduling.nearest.node.name + ', which has its devices' }}
  - >-
    {{ pod.topOwner }} does not tolerate the taints of the nodes that have its devices
explanation: >-
  Accelerator nodes are often tainted to keep ordinary pods off them, and requesting a device does
  not tolerate that taint. The scheduler reports only the first filter that a node fails, and newer
  versions do not say which taint. A taint under node.kubernetes.io/ reports a condition of the
  node, such as disk pressure: fix that, and the taint is removed.
saw: [pod.scheduling.reasons, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
  - id: adjust-pod
    title: Tolerate {{ pod.scaleUp.objection.taints }}
    if: [pod.scaleUp.objection.obstacle == 'taint', size(pod.scaleUp.objection.taints) > 0]
    changes:
      - {podSpec: {}, tolerate: pod.scaleUp.objection.taints}
  - id: inspect-taints
    title: Read the autoscaler's reasons, and compare the pool's taints with the pod's tolerations
    if: pod.scaleUp.objection.obstacle == 'taint'
    changes:
      - run: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
  - id: inspect-taints
    title: See why the node is tainted
    if: "!has(pod.scheduling.wayIn) || size(pod.scheduling.wayIn.taints) == 0"
    changes:
      - run: kubectl describe node {{ pod.scheduling.nearest.node.name }}
---
cause: workload.selector-mismatch
title: The pod's selector does not match any node that has its devices
for: pod
layer: scheduler
summary:
  - >-
    The {{ pod.waiting ? 'node selector or affinity' : 'nodeName' }} of {{ pod.topOwner }} does not match any node that has its devices
explanation: >-
  Labels match exactly, and case counts: NVIDIA-A100 does not select NVIDIA-A100-80GB-PCIe. Labels
  under nvidia.com/ and feature.node.kubernetes.io/ exist only where feature discovery runs, and a
  product label gains a suffix when the GPU is shared or sliced.
saw: [pod.scheduling.reasons, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
  - id: unpin
    title: Let the scheduler choose its node
    decision: true
    notes: Its author pinned it to {{ pod.nodeName }} with nodeName.
    if: pod.scheduling.rejection.obstacle != 'none'
    changes:
      - podSpec: {nodeName: null}
  - id: inspect-selector
    title: Compare its selector with the labels of the nodes and pools
    if: [pod.waiting, "!has(pod.scheduling.wayIn) || pod.scheduling.wayIn.overrules != ''"]
    changes:
      - run:
          - kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o jsonpath='{.spec.nodeSelector}{.spec.affinity.nodeAffinity}'
          - kubectl get nodes --show-labels
---
cause: workload.resource-name-mismatch
title: The nodes advertise the device under another name
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.topOwner }} requests {{ pod.scheduling.wanted }}, but the nodes advertise
    {{ size(cluster.capacity.advertised) > 0 ? cluster.capacity.advertised : pod.scaleUp.objection.obstacle == 'resource-name' ? [pod.vendor.resource + ' once their pool has scaled up'] : ['their devices through DRA alone'] }}
  - >-
    {{ pod.topOwner }} requests {{ pod.scheduling.wanted }}, but the nodes advertise a different name
explanation: >-
  The API server accepts any resource name with a slash, and the scheduler reports a name that no
  node has as "Insufficient". MIG's mixed strategy advertises nvidia.com/mig-*, renamed
  time-slicing nvidia.com/gpu.shared, and Rebellions' plugin rebellions.ai/ATOM unless it is in
  generic mode. Names are case-sensitive.
saw: [pod.scheduling.reasons, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
  - id: respell
    title: Request {{ pod.vendor.resource }} in its manifest
    if: pod.scaleUp.objection.obstacle == 'resource-name'
    changes:
      - run: kubectl get -n {{ pod.namespace }} {{ pod.owner.kind }}/{{ pod.owner.name }} -o yaml
  - id: compare-names
    title: Compare its request with what the node advertises
    if: [has(pod.scheduling.wayIn), "pod.scheduling.wayIn.title == ''"]
    notes: A resource for a part of a device, such as its memory, needs the plugin and the scheduler that share devices.
    changes:
      - run:
          - kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o jsonpath='{.spec.schedulerName} {.spec.containers[*].resources.limits}'
          - kubectl get node {{ pod.scheduling.wayIn.node.name }} -o jsonpath='{.status.allocatable}'
  - id: use-claim
    title: Replace the limit with a ResourceClaimTemplate of one of these classes
    if: pod.scheduling.nearest.node.usesDra
    notes: From Kubernetes 1.36, a DeviceClass with an extendedResourceName satisfies the plain request too.
    changes:
      - run: kubectl get deviceclasses
---
cause: workload.claim-unsatisfied
title: A DRA claim cannot be allocated
for: pod
layer: scheduler
summary:
  - >-
    The claim of {{ pod.topOwner }} cannot be allocated: {{ pod.scheduling.nearest.summary }}
  - >-
    The claim of {{ pod.topOwner }} cannot be allocated
explanation: >-
  A ResourceClaim needs its DeviceClass, a driver that publishes matching devices in a
  ResourceSlice, and enough of them free on one node. NVIDIA's DRA chart can install its
  compute-domain half alone, and then the class gpu.nvidia.com does not exist.
saw: [pod.scheduling.reasons, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: enable-gpus
    title: Turn on the GPU half of NVIDIA's DRA driver
    if: "pod.scheduling.nearest.summary.contains('DeviceClass gpu.nvidia.com does not exist')"
    notes: >-
      Put in your release's name, namespace, chart and present version. Do not run it beside a device plugin that
      advertises the same GPUs.
    changes:
      - run:
          - helm list -A --filter dra
          - >-
            helm upgrade RELEASE CHART --version VERSION -n NAMESPACE --reuse-values
            --set resources.gpus.enabled=true --set gpuResourcesEnabledOverride=true
  - id: inspect-device-taint
    title: See why the device is tainted, and fix that
    if: pod.scheduling.nearest.summary.contains(' has the taint ')
    notes: A driver taints a device that has failed. A toleration in the claim's request would put the pod on that device.
    changes:
      - run:
          - kubectl get resourceslices --field-selector spec.nodeName={{ pod.scheduling.nearest.node.name }} -o yaml
          - kubectl get devicetaintrules
          - gpumedic diagnose {{ pod.scheduling.nearest.node.ref }} --probe
  - id: compare-claims
    title: Compare the claim with the classes and devices that exist
    changes:
      - run:
          - kubectl get resourceclaims,resourceclaimtemplates -n {{ pod.namespace }} -o yaml
          - kubectl get deviceclasses,resourceslices
---
cause: workload.other-constraint
title: Devices are free, but another scheduling rule keeps the pod off their nodes
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.scheduling.nearest.node.name }} has the devices for {{ pod.topOwner }}, but
    {{ pod.scheduling.obstacle == 'port' ? pod.scheduling.nearest.summary : size(pod.scheduling.unmodelled) > 0 ? 'its rules on ' + pod.scheduling.unmodelled.join(' or ') + ' keep it off' : 'the scheduler reports another rule that excludes it' }}
  - >-
    {{ pod.topOwner }} is Pending because of affinity, topology spread, ports or volumes
explanation: >-
  Pod affinity, topology spread, a host port or a volume that is bound to another zone can exclude
  every node with a free device. In the scheduler's message, the nodes without accelerators are the
  majority; the reason with the small count is the real one.
saw: [pod.scheduling.reasons, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: prefer-apart
    title: Remove the rule that keeps its pods from sharing a node or zone
    decision: true
    if:
      - "'pod anti-affinity' in pod.scheduling.unmodelled"
      - "pod.scheduling.schedulerSays.exists(said, said.text.contains('match pod anti-affinity'))"
    notes: >-
      Replicas may then fail together. To keep the rule, add an accelerator node or lower the number
      of replicas.
    changes:
      - podSpec:
          affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: null}}
  - id: inspect-volumes
    title: See where its volumes are, or why they are unbound
    if: "pod.scheduling.schedulerSays.exists(said, said.text.matches('(?i)volume'))"
    changes:
      - run:
          - kubectl describe persistentvolumeclaims -n {{ pod.namespace }}
          - kubectl get nodes -L topology.kubernetes.io/zone
  - id: inspect-rules
    title: Compare its rules with the existing pods and nodes
    changes:
      - run:
          - kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o yaml
          - kubectl get pods -n {{ pod.namespace }} -o wide --show-labels
---
cause: workload.no-accelerator-nodes
title: No node has such a device
for: pod
layer: scheduler
summary:
  - >-
    No node has {{ pod.scheduling.wanted }} for {{ pod.topOwner }}, and none is being added
explanation: >-
  No node advertises this resource or is labelled as having the hardware, and no autoscaler offers
  one. Check that this is the cluster that you meant. If a node does have the hardware, nothing
  has discovered it: "gpumedic onboard NODE" takes it from there.
saw:
  - source: cluster
    text: >-
      {{ count(size(cluster.nodes), 'node') }}, advertising
      {{ size(cluster.capacity.advertised) == 0 ? ['no accelerator'] : cluster.capacity.advertised }}
  - pod.scheduling.schedulerSays
  - pod.scaleUp.says
fixes:
  - id: add-pool
    title: Plan a pool of GPU nodes
    if: pod.scaleUp.cloud == 'aks'
    changes:
      - run: "gpumedic plan aks --size Standard_NC4as_T4_v3 --count 1 --region {{ pod.scaleUp.region == '' ? 'REGION' : pod.scaleUp.region }}"
  - id: add-pool
    title: Add a node group with GPUs
    if: pod.scaleUp.cloud == 'eks'
    changes:
      - run: eksctl create nodegroup --cluster CLUSTER --name gpu --node-type g4dn.xlarge --nodes 1
  - id: add-pool
    title: Add a node pool with GPUs
    if: pod.scaleUp.cloud == 'gke'
    notes: ZONE must offer the GPU. Without --node-locations, the pool gets a node in each of the cluster's zones.
    changes:
      - run: >-
          gcloud container node-pools create gpu --cluster CLUSTER --location LOCATION --node-locations ZONE --machine-type g2-standard-4
          --accelerator type=nvidia-l4,count=1,gpu-driver-version=default --num-nodes 1
  - id: onboard
    title: Check the cluster, and onboard a node that has the hardware
    changes:
      - run: [kubectl config current-context, gpumedic onboard NODE]
