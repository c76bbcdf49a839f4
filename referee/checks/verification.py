"""What `referee verify` finds."""

from dataclasses import dataclass, field


@dataclass
class Verification:
    """What `referee verify` found. Its fields are those of the command's JSON."""

    logs: int = 0
    faults: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # paths that could not be judged at all
    notes: list[str] = field(default_factory=list)
    warnings: dict[str, str] = field(default_factory=dict)  # by subject, so each comes once
    unjudged: int = 0  # logs of an outside game that its program could neither confirm nor refute

    def add(self, other: "Verification") -> None:
        """Take in what was found under another path."""
        self.logs += other.logs
        self.unjudged += other.unjudged
        self.faults += other.faults
        self.unreadable += other.unreadable
        self.notes += other.notes
        for subject, warning in other.warnings.items():
            self.warnings.setdefault(subject, warning)
