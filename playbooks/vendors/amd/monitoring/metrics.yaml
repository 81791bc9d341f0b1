# The exporter's configuration can put any prefix before a metric's name.
id: amd-metrics
title: AMD's exporter reports a fault, or too little
for: chain
steps:
  - ask: Does it count the node's GPUs?
    layer: exporter
    byHand: >-
      kubectl port-forward -n {{ chain.controller.namespace }} daemonset/{{ chain.controller.name }} {{ chain.port }}
      & sleep 2; curl -s localhost:{{ chain.port }}/metrics | grep gpu_nodes_total; kill $!
    ok: >-
      !chain.readyPods.exists(pod, has(pod.node) && pod.node.accelerated && chain.exposition.samples.exists(sample,
      sample.text.matches('^\\w*gpu_nodes_total[{].*} 0$') && sample.text.contains('hostname="' + pod.nodeName + '"')))
    saw: chain.exposition.samples.filter(sample, sample.text.matches('^\\w*gpu_nodes_total'))
    otherwise:
      cause: exporter.no-devices
      with: >-
        chain.readyPods.filter(pod, has(pod.node) && pod.node.accelerated && chain.exposition.samples.exists(sample,
        sample.text.matches('^\\w*gpu_nodes_total[{].*} 0$') && sample.text.contains('hostname="' + pod.nodeName + '"')))
  - ask: Does it call every GPU healthy?
    layer: hardware
    byHand: >-
      kubectl port-forward -n {{ chain.controller.namespace }} daemonset/{{ chain.controller.name }} {{ chain.port }}
      & sleep 2; curl -s localhost:{{ chain.port }}/metrics | grep gpu_health; kill $!
    ok: >-
      !chain.readyPods.exists(pod, has(pod.node) && pod.node.accelerated && chain.exposition.samples.exists(sample,
      sample.text.matches('^\\w*gpu_health[{].*} 0$') && sample.text.contains('hostname="' + pod.nodeName + '"')))
    saw: chain.exposition.samples.filter(sample, sample.text.matches('^\\w*gpu_health[{].*} 0$'))
    otherwise:
      cause: device.faulty
      with: >-
        chain.readyPods.filter(pod, has(pod.node) && pod.node.accelerated && chain.exposition.samples.exists(sample,
        sample.text.matches('^\\w*gpu_health[{].*} 0$') && sample.text.contains('hostname="' + pod.nodeName + '"'))).map(pod, pod.node)
    goOn: true
  - ask: Do the metrics name the pods that keep the GPUs busy?
    layer: exporter
    byHand: >-
      kubectl port-forward -n {{ chain.controller.namespace }} daemonset/{{ chain.controller.name }} {{ chain.port }}
      & sleep 2; curl -s localhost:{{ chain.port }}/metrics | grep gpu_gfx_activity; kill $!
    ok: >-
      chain.exposition.samples.exists(sample, sample.text.matches('[{,]pod="[^"]'))
      || !chain.exposition.samples.exists(sample, sample.text.matches('^\\w*gpu_gfx_activity[{].*} [1-9]\\d'))
      || size(chain.deviceUsers) == 0
    saw:
      - chain.exposition.samples.filter(sample, sample.text.matches('^\\w*gpu_gfx_activity'))
      - text: "pods that hold a GPU on that node: {{ chain.deviceUsers }}"
    otherwise: metrics.pod-labels-missing
---
signature: amd-exporter-finds-no-gpu
in: component-log
matches: 'gpuagent (reports zero GPUs|unreachable|health validation failed) after \d+ consecutive'
means: The exporter's helper, gpuagent, has stopped or finds no GPU, most often because it started before amdgpu was ready.
candidates: exporter.no-devices
---
cause: exporter.no-devices
title: The exporter finds no GPU on a GPU node
for: pod
layer: exporter
accounts: true
severity: warning
summary: "{{ pod.owner.name }} finds no GPU on {{ pod.nodeName }}, so that node has no GPU metrics"
explanation: >-
  AMD's exporter lists the GPUs when it starts. It misses them if amdgpu was not ready then, or was
  loaded again later. If a new pod finds none either, its image is older than the GPU or the driver.
subjects: pod.owner
fixes:
  - id: restart-exporter
    title: Recreate the exporter's pod on this node
    changes: {restart: pod}
