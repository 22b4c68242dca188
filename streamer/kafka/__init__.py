"""The Kafka driver. daemon.py runs sessions, session.py is the loop, and transaction.py the one transaction."""
