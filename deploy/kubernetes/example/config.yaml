# Any setting of the checkout's config.yaml. The image and the pod set the instance id, state.dir and metrics.address.
kafka:
  bootstrap_servers: kafka.kafka.svc:9092
  # For a secured cluster, with the files of the secret streamer-kafka:
  # security_protocol: SASL_SSL
  # ssl_cafile: /etc/kafka-secrets/ca.pem
  # sasl_mechanism: SCRAM-SHA-512
  # sasl_username: streamer
  # sasl_password_file: /etc/kafka-secrets/password
topics:
  posts: forum.posts
