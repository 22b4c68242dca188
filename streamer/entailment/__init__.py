"""Conversation entailment: does a thread show that a hypothesis holds?"""
