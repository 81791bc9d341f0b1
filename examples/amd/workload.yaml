# One AMD GPU. It needs no RuntimeClass. "kubectl logs gpu-sample" then lists its device files.
apiVersion: v1
kind: Pod
metadata:
  name: gpu-sample
spec:
  restartPolicy: Never
  automountServiceAccountToken: false
  tolerations:
    - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
  containers:
    - name: main
      image: docker.io/library/busybox:1.37
      command: [sh, -c, test -c /dev/kfd && ls /dev/dri]
      resources:
        limits: {amd.com/gpu: 1}
