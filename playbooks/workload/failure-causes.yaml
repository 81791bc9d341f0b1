cause: workload.admitted-before-plugin
title: The kubelet rejected the pod before the plugin had registered
for: pod
layer: kubelet
summary:
  - >-
    {{ pod.nodeName }} rejected {{ pod.ref }} while it had no devices available; the node is healthy
    now
explanation: >-
  After a restart the kubelet admits its pods again at once, before the device plugin has
  registered. A pod that needs a device fails permanently. A controller replaces it and leaves the
  failed one behind; a bare pod stays failed until someone creates it again.
fixes:
  - id: recreate
    title: Create the pod again
    if: pod.owner.kind == 'pod'
    notes: Under a Deployment or a Job it would have been replaced by itself.
    changes:
      - run: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o yaml | kubectl replace --force -f -
  - id: recreate
    title: Delete the failed pod, which its controller replaces
    changes:
      - run: kubectl delete pod -n {{ pod.namespace }} {{ pod.name }}
---
cause: workload.driver-too-old
title: The image needs a newer CUDA than the node's driver supports
for: pod
layer: pod
summary:
  - >-
    {{ pod.topOwner }} needs
    {{ has(pod.deviceUse.cudaNeeded) ? 'CUDA ' + pod.deviceUse.cudaNeeded : 'a newer CUDA' }}, but
    the driver on {{ pod.nodeName }}
    {{ has(pod.deviceUse.cudaServed) ? 'supports only ' + pod.deviceUse.cudaServed : 'is too old' }}
explanation: >-
  The image brings CUDA and the node brings the driver, and each driver supports CUDA only up to a
  version. The scheduler knows nothing of that. Use an image built for the version that the driver
  supports, select nodes with a newer driver, or upgrade the driver.
saw:
  - {source: "{{ pod.ref }}", text: "image {{ pod.trouble.image }}"}
fixes:
  - id: move
    title: Run it on {{ pod.deviceUse.newerDriver.nodes }}, where the driver is new enough
    if: size(pod.deviceUse.newerDriver.nodes) > 0
    changes:
      - podSpec: {nodeSelector: "{{ pod.deviceUse.newerDriver.selector }}"}
        tolerate: pod.deviceUse.newerDriver.taints
  - id: older-image
    title: >-
      Use an image built for {{ has(pod.deviceUse.cudaServed) ? 'CUDA ' + pod.deviceUse.cudaServed + ' or older' : 'an older CUDA' }}
    notes: >-
      {{ has(pod.deviceUse.driverNeeded) ? 'Or upgrade the driver to branch ' + string(pod.deviceUse.driverNeeded) + ' or later.' : '' }}
    changes:
      - run: "# Replace IMAGE with that image."
      - podSpec: {"{{ pod.container.list }}": [{name: "{{ pod.container.name }}", image: IMAGE}]}
---
cause: workload.gpu-not-supported
title: The image has no kernels for this GPU
for: pod
layer: pod
summary:
  - >-
    The image of {{ pod.topOwner }} has no kernels for the {{ pod.deviceUse.device }} on {{ pod.nodeName }}
explanation: >-
  GPU programs are compiled for a list of architectures, and new builds drop old GPUs. With CUDA,
  Hopper needs a build with 11.8 or later and Blackwell 12.8 or later. With ROCm, the build must
  have the gfx target that rocminfo shows, and HSA_OVERRIDE_GFX_VERSION must not select another. A
  newer driver does not help.
saw:
  - {source: "{{ pod.ref }}", text: "image {{ pod.trouble.image }}"}
fixes:
  - id: other-image
    title: Use an image built for the {{ pod.deviceUse.device }}
    changes:
      - run: "# Replace IMAGE with that image."
      - podSpec: {"{{ pod.container.list }}": [{name: "{{ pod.container.name }}", image: IMAGE}]}
  - id: move
    title: Run it on {{ pod.deviceUse.otherModel.nodes }}, with another model of GPU
    if: size(pod.deviceUse.otherModel.nodes) > 0
    changes:
      - podSpec: {nodeSelector: "{{ pod.deviceUse.otherModel.selector }}"}
        tolerate: pod.deviceUse.otherModel.taints
---
cause: workload.gpu-memory
title: The pod runs out of device memory
for: pod
layer: pod
summary:
  - >-
    {{ pod.topOwner }} runs out of device memory on the {{ pod.deviceUse.device }} of
    {{ pod.nodeName }}
explanation: >-
  This is the device's own memory, which Kubernetes neither counts nor limits. Under time-slicing
  all the pods on a GPU share it, and a MIG slice has only its part. Use a smaller batch, context
  or precision, or a device with more memory.
saw:
  - source: node/{{ pod.nodeName }}
    text: >-
      {{ pod.deviceUse.device }}, {{ size(pod.deviceUse.sharers) == 0 ? 'shared with no other pod' : 'shared with ' }}{{ pod.deviceUse.sharers }}
fixes:
  - id: move
    title: Run it on {{ pod.deviceUse.moreMemory.nodes }}, with more device memory
    if: size(pod.deviceUse.moreMemory.nodes) > 0
    changes:
      - podSpec: {nodeSelector: "{{ pod.deviceUse.moreMemory.selector }}"}
        tolerate: pod.deviceUse.moreMemory.taints
  - id: use-less
    title: See what it tried to allocate, and lower its batch size, context or precision
    changes:
      - run: >-
          kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} {{ pod.trouble.restarts > 0 ? ['--previous', '--tail=40'] : ['--tail=40'] }}
---
cause: workload.exits-at-once
title: The pod exits immediately, because its command finishes
for: pod
layer: pod
summary:
  - >-
    {{ pod.topOwner }} exits immediately with code 0 and keeps being restarted; its devices are fine
explanation: >-
  A CUDA base image starts a shell, which exits at once without a terminal, and a test such as
  nvidia-smi exits too. With restartPolicy Always that shows as CrashLoopBackOff, though the device
  is fine. Give it a long-running command, or run it as a Job.
fixes:
  - id: run-once
    title: Run its command once, without restarts
    if: [pod.deviceUse.hasCommand, pod.owner.kind == 'pod']
    changes:
      - podSpec: {restartPolicy: OnFailure}
  - id: keep-running
    title: Give it a command that keeps running
    notes: Replace sleep with the real program.
    changes:
      - podSpec:
          containers:
            - {name: "{{ pod.trouble.container }}", command: [sleep, infinity], args: null}
