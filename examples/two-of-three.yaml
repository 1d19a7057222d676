# Name three reviewers when you create the task. The second approval passes it,
# and the third reviewer's run is cancelled. A rejection before then sends it back.
id: two-of-three
name: Two of three
steps:
  - {id: work, name: Work}

  - id: review
    name: Review
    gate:
      require:
        # With fewer than two reviewers the task shows as stuck.
        - {name: Reviewers, role: reviewer, count: 2}

  - {id: done, name: Done}
