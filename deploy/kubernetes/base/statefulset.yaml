apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: streamer
spec:
  # No replicas here: each apply would undo what the autoscaler or `kubectl scale` has set.
  serviceName: streamer
  # Otherwise each new pod would wait for the restore of the one before it.
  podManagementPolicy: Parallel
  # A volume that no daemon tends would keep text after its erasure. It is only a cache.
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete}
  selector:
    matchLabels: {app.kubernetes.io/name: streamer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: streamer}
    spec:
      automountServiceAccountToken: false
      # They would add STREAMER_ variables, which is where settings come from.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: streamer}
      containers:
        - name: streamer
          image: forum-streamer
          args: [run]
          env:
            - name: STREAMER_KAFKA__INSTANCE_ID
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          ports:
            - {name: metrics, containerPort: 9108}
          # /healthz succeeds all through a restore or an outage, so neither gets the pod killed.
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          # Slower than the daemon's own watchdog, which prints the stacks.
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 10
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 640Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/streamer, readOnly: true}
            - {name: kafka, mountPath: /etc/kafka-secrets, readOnly: true}
            - {name: state, mountPath: /var/lib/streamer}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: streamer}
        - name: kafka
          secret: {secretName: streamer-kafka, optional: true, defaultMode: 0440}
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
