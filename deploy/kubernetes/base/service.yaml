# A StatefulSet needs one. The daemons take no traffic but probes and scrapes.
apiVersion: v1
kind: Service
metadata:
  name: streamer
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: streamer}
  ports:
    - {name: metrics, port: 9108, targetPort: metrics}
