apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: streamer
spec:
  template:
    spec:
      # Downloads once for each volume. After that it only checks the files.
      initContainers:
        - name: fetch
          image: forum-streamer
          args: [fetch, --signals-only]
          env:
            # The download is not needed once it is converted, so keep it off the volume.
            - {name: HF_HOME, value: /tmp/huggingface}
          resources:
            requests: {cpu: "1", memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /var/lib/streamer}
            - {name: tmp, mountPath: /tmp}
      containers:
        - name: streamer
          resources:
            requests: {memory: 1Gi}
            limits: {memory: 2Gi}
