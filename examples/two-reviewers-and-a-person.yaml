# An agent does the work, every reviewer approves it, and then a person signs it off.
# Name the reviewers when you create the task. Any rejection sends the work back, with the reasons.
id: two-reviewers-and-a-person
name: Two reviewers and a person
steps:
  - id: work
    name: Work
    max_rounds: 5 # After five tries, wait for a person instead of looping.

  - id: review
    name: Review
    overdue_after: 1h # Flags the task. It never votes.
    prompt: |
      Review the work handed off for this task, then record your verdict with a reason.

      {{task_prompt}}
    gate:
      require:
        - {name: Reviewers, role: reviewer}

  - id: sign-off
    name: Sign-off
    overdue_after: 2d
    participants:
      # A person is a key's subject. `quorate serve` makes a key for admin on first start.
      - {role: approver, user_id: admin}
    gate:
      require:
        - {name: Approvers, role: approver}

  - {id: done, name: Done}
