//! Recording the roles that columns have by their values, and telling the user of them.

use hyeto_base::{NoticeKind, Notices, message, quoted};

use crate::labelled::Table;
use crate::options::Role;

impl Table {
    /// Gives a column a role because of what it does, such as "runs through the hours of each day".
    pub(super) fn give_role(&mut self, role: Role, column: usize, behaviour: &'static str) {
        self.findings.roles.insert(role, column);
        let heading = quoted(&self.labels[column].text);
        let note = message!(
            "{heading} {behaviour}, so it was read as the {role}",
            heading,
            behaviour,
            role
        );
        let origin = self.origin().clone();
        self.findings
            .notices
            .note(NoticeKind::Assumed, note)
            .about(origin);
    }

    /// Tells whether a column has its role by its values, and not by its heading.
    pub fn has_role_by_values(&self, column: usize) -> bool {
        self.findings.roles.values().any(|&found| found == column)
    }

    /// Gives the notices of what the values have shown: roles that no heading names, and rows that
    /// are not rain.
    pub fn notices(&self) -> Notices {
        self.findings.notices.clone()
    }
}
