# What the kubelet says when it asks a plugin or a DRA driver for a pod's devices.
signature: kubelet-cannot-reach-plugin
in: allocation-refusal
matches: >-
  (Allocate failed due to|GetPreferredAllocation rpc failed with err:).*(code = Unavailable|endpoint .* has been stopped|error reading from server: EOF)|(?i:unknown Device Plugin )|can't allocate unregistered device
means: The device plugin was not running at the moment when the kubelet admitted the pod.
candidates: workload.admitted-before-plugin
---
signature: kubelet-record-differs-from-pod
in: allocation-refusal
matches: 'changed request for resource \S+ from \d+ to \d+'
means: The kubelet's record of this pod's devices does not match what the pod requests.
candidates: plugin.stale-devices
---
signature: kubelet-lacks-dra-driver
in: claim-preparation
matches: 'DRA driver \S+ is not registered|not found in the list of registered DRA plugins'
means: The DRA driver has not registered with the kubelet, or it mounts another folder than the kubelet's plugins_registry.
candidates: plugin.not-answering
---
signature: kubelet-gets-no-answer
in: [claim-preparation, runtime-message]
matches: >-
  NodePrepareResources( failed)?: rpc error: code = (DeadlineExceeded|Unavailable)|NodePrepareResources skipped \d+|PreStartContainer rpc failed with err: .*(DeadlineExceeded|Unavailable|has been stopped)|endpoint not found in cache for a registered resource
means: The kubelet asked the device plugin or DRA driver to prepare a device, and got no answer.
candidates: plugin.not-answering
---
signature: kubelet-holds-other-claim
in: claim-preparation
matches: 'old ResourceClaim with same name .* still exists|is not allowed to use ResourceClaim'
means: The claim was deleted and created again while a pod used it, so the kubelet's record no longer matches.
candidates: workload.claim-stale
---
signature: kubelet-cannot-align-devices
in: workload-failure
matches: 'Resources cannot be allocated with Topology locality'
means: The kubelet's Topology Manager found no NUMA node that has the pod's devices, CPUs and memory together.
candidates: workload.topology-refused
---
cause: plugin.stale-devices
title: The node hands out a device that no longer exists
for: node
layer: plugin
summary: "A pod on {{ node.name }} was given a device id that no longer exists"
explanation: >-
  A plugin lists the devices once, and the kubelet keeps each pod's ids. They go stale when a GPU is
  replaced, a virtual machine starts on other hardware, or MIG instances are recreated. A pod keeps
  its old id until it is deleted.
fixes:
  - id: list-again
    title: Have the plugin list the devices again
    notes: Then delete the pods that failed, so that their replacements get new ids. If the node has fewer devices afterwards, one has failed.
    changes:
      - restart: "node.stackPods.filter(pod, pod.role in ['plugin', 'dra-driver'])"
---
cause: plugin.not-answering
title: The device plugin or DRA driver does not answer the kubelet
for: node
layer: plugin
summary: "The kubelet on {{ node.name }} gets no answer from the device plugin or DRA driver, so pods cannot get their devices"
explanation: >-
  The node still lists the devices, so the scheduler keeps placing pods there. The plugin has hung or is
  gone, or its socket is in a folder that the kubelet does not watch.
fixes:
  - id: restart-plugin
    title: Recreate its pod on this node
    if: "node.stackPods.exists(pod, pod.role in ['plugin', 'dra-driver'])"
    notes: If that does not help, compare its hostPath volumes with the kubelet's --root-dir.
    changes:
      - restart: "node.stackPods.filter(pod, pod.role in ['plugin', 'dra-driver'])"
  - id: restart-plugin
    title: See why it has no pod on this node
    changes:
      - run: kubectl get daemonsets -A -o wide
---
cause: workload.claim-stale
title: The kubelet's record of the pod's claim is out of date
for: pod
layer: kubelet
summary: "{{ pod.ref }} cannot start, because its ResourceClaim is not the one that {{ pod.nodeName }} has on record"
explanation: >-
  This follows a forced deletion of a pod or a claim. The kubelet drops its old record once the driver
  has released the device. A pod that the claim no longer lists must be deleted and scheduled again.
fixes:
  - id: compare-claim
    title: See which pods the claim is reserved for
    changes:
      - run: kubectl get resourceclaims -n {{ pod.namespace }} -o 'custom-columns=NAME:.metadata.name,UID:.metadata.uid,FOR:.status.reservedFor[*].name'
---
cause: plugin.checkpoint-corrupt
title: A DRA driver cannot read its checkpoint
for: node
layer: plugin
summary: "The DRA driver on {{ node.name }} cannot read its record of prepared claims"
explanation: >-
  The driver keeps checkpoint.json in its folder under the kubelet's plugins. A crash can damage it,
  and an older release cannot read a newer one's. Without the record it cannot release the devices
  of running pods, so the node must be empty before the file is moved away.
fixes:
  - id: new-checkpoint
    title: Drain the node, and move the checkpoint away
    notes: If this began when the driver's version changed, rolling back is less disruptive.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: for file in /var/lib/kubelet/plugins/*.nvidia.com/checkpoint.json; do mv "$file" "$file.old"; done
      - restart: "node.stackPods.filter(pod, pod.role == 'dra-driver')"
      - run: kubectl uncordon {{ node.name }}
---
cause: workload.claim-config-invalid
title: The DRA driver rejects a claim's configuration
for: pod
layer: pod
summary: "The DRA driver rejects the claim configuration of {{ pod.ref }} on {{ pod.nodeName }}"
explanation: >-
  The API server and the scheduler do not read a claim's opaque parameters, so a mistake there shows only
  when the node prepares the device. The parameters come from the claim, its template or its DeviceClass.
fixes:
  - id: correct-claim
    title: Correct the parameters in the error, and recreate the claim or its template
    changes:
      - run:
          - kubectl get resourceclaims,resourceclaimtemplates -n {{ pod.namespace }} -o yaml
          - kubectl get deviceclasses -o yaml
---
cause: workload.topology-refused
title: The kubelet cannot align the pod's devices with its CPUs
for: pod
layer: kubelet
summary: "{{ pod.ref }} does not fit one NUMA node on {{ pod.nodeName }}, so the kubelet rejected it"
explanation: >-
  Under the Topology Manager's policies single-numa-node and restricted, the kubelet rejects a pod
  that it cannot align. The scheduler does not know this, and may send each replacement to the same
  node. Request no more than one NUMA node has, or set topologyManagerPolicy to best-effort.
fixes:
  - id: compare-topology
    title: Compare the pod's request with the node's NUMA layout and policy
    changes:
      - run: kubectl get --raw {{ '/api/v1/nodes/' + pod.nodeName + '/proxy/configz' }}
      - runOnNode: lscpu | grep NUMA
