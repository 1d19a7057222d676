# The agent `security` reviews every task, beside any reviewers that the task names.
# Add it first: quorate agent add security
id: security-seat
name: Security seat
steps:
  - {id: work, name: Work}

  - id: review
    name: Review
    participants:
      # A template seat: every task has it, at this step alone.
      - {role: reviewer, agent_profile_id: security}
    gate:
      require:
        # All of them, so that other reviewers cannot outvote the security seat.
        - {name: Reviewers, role: reviewer, count: all}

  - {id: done, name: Done}
