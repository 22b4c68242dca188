apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: streamer
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: streamer}
  # Never 0: the daemons report the lag, and carry out erasure.
  minReplicaCount: 1
  # At most topics.partitions.
  maxReplicaCount: 8
  advanced:
    horizontalPodAutoscalerConfig:
      # Each change moves partitions, which then wait for their restore.
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 120
          policies: [{type: Percent, value: 100, periodSeconds: 300}]
        scaleDown:
          stabilizationWindowSeconds: 1800
          policies: [{type: Pods, value: 1, periodSeconds: 600}]
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus-operated.monitoring.svc:9090
        query: sum(streamer_lag_offsets{job="streamer"})
        # For each replica.
        threshold: "5000"
        # No figure is not the same as no lag.
        ignoreNullValues: "false"
