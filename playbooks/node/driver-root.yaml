cause: plugin.driver-root
title: A device plugin or DRA driver looks for the driver in the wrong place
for: pod
layer: plugin
summary: "{{ pod.owner.name }} looks for the driver in the wrong place on {{ pod.nodeName }}"
explanation: >-
  It mounts one folder of the host as the driver's root, and searches a few fixed paths under it. A
  driver that is installed on the host has the root /. An operator's driver container, GKE and Talos
  each keep it somewhere else. Until the files are found, no device is advertised.
subjects: pod.owner
fixes:
  - id: set-driver-root
    title: Use a release that searches /usr/local, or upgrade Talos to 1.13
    if: [has(pod.node), "pod.node.osImage.startsWith('Talos')"]
    notes: Before 1.13, Talos keeps the driver's programs and libraries under /usr/local, where no driver root leads to both.
    changes:
      - run:
          - talosctl -n {{ pod.nodeName }} get extensions
          - talosctl -n {{ pod.nodeName }} list /usr/local/bin
          - helm list -n {{ pod.namespace }}
  - id: set-driver-root
    title: Point it at the driver's root
    if: [has(pod.vendor), "pod.vendor.id == 'nvidia'", has(pod.node)]
    notes: Put in your release's name, chart and present version. The setting applies to every node that the release covers.
    changes:
      - run:
          - helm list -n {{ pod.namespace }}
          - >-
            helm upgrade RELEASE CHART --version VERSION -n {{ pod.namespace }} --reuse-values --set
            {{ 'nvidiaDriverRoot=' + (pod.node.platform.cloud == 'gke' ? '/home/kubernetes/bin/nvidia'
            : pod.node.stackPods.exists(each, each.role == 'driver') ? '/run/nvidia/driver' : '/') }}
  - id: find-driver
    title: Compare the folders that it mounts with where the driver is
    changes:
      - run: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.spec.volumes[*].hostPath.path}'
