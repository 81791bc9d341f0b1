id: metrics
title: An exporter's metrics do not reach the dashboard
for: chain
menu: 8
when: chain.retired || size(chain.readyPods) > 0
steps:
  - ask: Is the exporter's chart still maintained?
    layer: exporter
    if: chain.dcgm
    byHand: kubectl get daemonset -n {{ chain.controller.namespace }} {{ chain.controller.name }} -o wide --show-labels
    ok: "!chain.retired"
    saw: {text: "runs {{ chain.image }}"}
    otherwise: exporter.retired-chart
    goOn: true
  - ask: Is it the only exporter on its nodes?
    layer: exporter
    byHand: kubectl get daemonsets -A | grep exporter
    ok: size(chain.duplicates) == 0
    saw: {text: "has {{ count(size(chain.readyPods), 'Ready pod') }}"}
    otherwise: {cause: exporter.duplicate, with: chain.duplicates}
  - ask: Can it collect its metrics?
    layer: exporter
    if: [size(chain.readyPods) > 0, chain.dcgm, "!chain.retired"]
    byHand: kubectl logs -n {{ chain.controller.namespace }} daemonset/{{ chain.controller.name }} --tail 5
    ok: "!chain.scrapeErrors.exists(error, error.text.matches('(?i)failed to (apply transformations?|(gather|collect|render|transform) metrics)'))"
    saw: chain.scrapeErrors
    otherwise: {cause: component.unexplained, with: "chain.readyPods[0]"}
  - ask: Does /metrics have the fields that the dashboard needs?
    layer: exporter
    if: [size(chain.readyPods) > 0, chain.dcgm, "!chain.retired"]
    byHand: >-
      kubectl port-forward -n {{ chain.controller.namespace }} daemonset/{{ chain.controller.name }} {{ chain.port }}
      & sleep 2; curl -s localhost:{{ chain.port }}/metrics; kill $!
    ok: size(chain.exposition.missingFields) == 0
    saw: chain.exposition.overview
    otherwise: metrics.field-missing
    goOn: true
  - ask: Do the metrics of busy GPUs have pod labels?
    layer: exporter
    if: [size(chain.readyPods) > 0, chain.dcgm, "!chain.retired"]
    byHand: >-
      kubectl port-forward -n {{ chain.controller.namespace }} daemonset/{{ chain.controller.name }} {{ chain.port }}
      & sleep 2; curl -s localhost:{{ chain.port }}/metrics | grep GPU_UTIL; kill $!
    # One named pod proves the mapping: another busy GPU then has a user that asked for none.
    ok: >-
      chain.exposition.samples.exists(sample, sample.text.matches('[{,]pod(_name)?="[^"]'))
      || !chain.exposition.samples.exists(sample, sample.text.matches('^DCGM_FI_(DEV_GPU_UTIL.*} [1-9]|PROF_GR_ENGINE_ACTIVE.*} (1|0\\.0?[1-9]))'))
      || size(chain.deviceUsers) == 0
    saw:
      - chain.exposition.samples.filter(sample, sample.text.matches('^DCGM_FI_(DEV_GPU_UTIL|PROF_GR_ENGINE_ACTIVE)'))
      - text: "pods with a GPU on that node: {{ chain.deviceUsers }}"
    otherwise: metrics.pod-labels-missing
    goOn: true
  - {if: [size(chain.readyPods) > 0, has(chain.controller.vendor), chain.controller.vendor.id == 'amd'], follow: amd-metrics, goOn: true}
  - follow: metrics-discovery
    # A target that is up settles it, whichever way Prometheus found it.
    if: [size(chain.readyPods) > 0, "!chain.seenScraped"]
  - ask: Does Prometheus reach its targets?
    layer: prometheus
    if: size(chain.readyPods) > 0
    byHand: kubectl get --raw {{ chain.targetsPath }}
    ok: size(chain.scrapes.down) == 0
    saw: chain.scrapes.lines
    otherwise: metrics.target-down
---
id: metrics-discovery
title: Prometheus does not find an exporter
for: chain
steps:
  - ask: Does the exporter have a ServiceMonitor or PodMonitor?
    layer: prometheus
    byHand: kubectl get servicemonitors,podmonitors -A
    ok: chain.monitored
    saw:
      - text: "{{ has(chain.monitor) ? 'has ' : 'no ServiceMonitor or PodMonitor selects it' }}{{ has(chain.monitor) ? [chain.monitor.ref] : [] }}"
    otherwise: metrics.monitor-missing
  - ask: Do the monitor, the Service and the pods agree on labels and port?
    layer: prometheus
    if: [size(cluster.monitoring.prometheuses) > 0, has(chain.monitor)]
    byHand: kubectl get {{ chain.monitor.ref.kind }} -n {{ chain.monitor.ref.namespace }} {{ chain.monitor.ref.name }} -o yaml
    ok: chain.monitor.connected
    saw:
      - source: "{{ chain.monitor.ref }}"
        text: "{{ has(chain.monitor.mismatch) ? chain.monitor.mismatch.problem : 'matches the pods' }}"
    otherwise: metrics.service-mismatch
    goOn: true
  - ask: Does a Prometheus select the monitor?
    layer: prometheus
    if: [size(cluster.monitoring.prometheuses) > 0, has(chain.monitor)]
    byHand: kubectl get prometheuses -A -o yaml | grep -A3 'Monitor.*Selector'
    # A target that exists, even one that is down, was found in some other way.
    ok: chain.monitor.selection.selected || chain.seenAsTarget
    saw:
      - source: "{{ chain.monitor.selection.prometheus }}"
        text: "{{ chain.monitor.selection.selected ? ['selects it'] : chain.monitor.selection.problems }}"
    otherwise: metrics.monitor-not-selected
  - ask: Does Prometheus have a target for it?
    layer: prometheus
    if: [size(cluster.monitoring.prometheuses) > 0, has(chain.monitor), chain.monitor.connected, chain.targetOverdue]
    byHand: kubectl get --raw {{ chain.targetsPath }}
    ok: chain.scrapes.found
    saw: [chain.scrapes.lines, chain.monitorWarnings]
    otherwise: metrics.target-missing
