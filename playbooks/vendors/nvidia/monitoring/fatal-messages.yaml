# The errors that end dcgm-exporter, beyond those of its counters file, its host engine and its profiling.
signature: exporter-counters-configmap-unusable
in: [exporter-log, exporter-settings]
matches: "(?i)malformed configmap(-data| contents| ')|could not retrieve ConfigMap '|unknown ExporterCounter field"
means: The ConfigMap that should contain the list of fields is missing, cannot be read, or has no usable key "metrics".
candidates: exporter.counters-invalid
---
signature: exporter-option-invalid
in: own-failure
matches: >-
  (?i)Invalid ranged device option|no range can be specified with the flex option|range can only be '<number>-<number>'|the only valid options preceding|invalid (log-format|dcgm-log-level) parameter value|couldn't find requested (GPU|GPU instance|NvSwitch|NvLink|CPU|CPU core) (ID )?'?\d
means: The exporter's list of devices or its log setting is invalid, or lists a device that this node does not have.
candidates: component.config-invalid
---
signature: exporter-image-lacks-dcgm
in: own-failure
matches: 'library was not found\. Install Data Center GPU Manager'
means: The exporter does not find libdcgm. It is missing from the image or from the container's linker cache, or a volume hides it.
candidates: component.image-unfit
---
signature: exporter-port-is-taken
in: exporter-log
matches: 'Failed to Listen and Server HTTP server.*address already in use'
means: Another process on the node listens on the exporter's port. Most often that is a second exporter, in a pod or on the host.
candidates: exporter.duplicate
---
signature: exporter-cannot-list-pods
in: exporter-log
matches: "failure (connecting to \\S*pod-resources|getting pod resources)"
means: The exporter asks the kubelet which pod has which GPU, and gets no answer. It then serves no metrics at all.
candidates: exporter.kubelet-unreachable
---
cause: exporter.kubelet-unreachable
title: The exporter cannot get the pod list from the kubelet
for: pod
layer: exporter
summary: "{{ pod.owner.name }} cannot reach the kubelet's pod-resources socket on {{ pod.nodeName }}"
explanation: >-
  The socket is in the folder pod-resources under the kubelet's --root-dir, which k0s and MicroK8s move.
  Only root may open it. A node with very many shared devices can also give an answer that is too large
  for an old exporter.
subjects: pod.owner
fixes:
  - id: mount-socket
    title: Compare the folder that it mounts with the kubelet's pod-resources folder
    notes: In the exporter's Helm chart, set kubeletPath to the pod-resources folder itself.
    changes:
      - run: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.spec.volumes[*].hostPath.path}'
      - runOnNode: ss -xl | grep pod-resources
