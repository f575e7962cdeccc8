//! Says which copy a file that has just been exported should go into, once it is edited.

use super::Verdict;
use crate::advice::Action;
use crate::edits::ImportOptions;
use crate::lint::{Order, Recipe, Standing};

impl Verdict {
    /// Gives one order, or two where strlint cannot know whether the file is to change a release
    /// or to make another.
    pub fn orders_for_text(&self, file: &str, is_translation: bool) -> Vec<Order> {
        // The file is for the cut that mending needs.
        if let Some(step) = self.next_step()
            && matches!(step.action, Action::Mend(Some(_)))
            && !is_translation
        {
            return vec![with_text(&step.order, file)];
        }

        let new = self.new_order_for_text(file);
        if is_translation || new.standing != Standing::Remembered {
            return vec![new];
        }

        // The file is for the cut that a release needs.
        if let Some(advised) = self.order_to_shrink()
            && advised.standing == Standing::Configured
            && self.could_take_text(advised)
        {
            return vec![with_text(advised, file)];
        }

        let candidates = self.releases().filter(|release| self.could_take_text(&release.order));
        match candidates.min_by_key(|release| release.map.size().left()) {
            Some(fullest) => vec![with_text(&fullest.order, file), new],
            None => vec![new],
        }
    }

    /// Gives the next step's order, if that step makes a copy smaller.
    fn order_to_shrink(&self) -> Option<&Order> {
        let step = self.next_step()?;
        match step.action {
            Action::Cut(_) | Action::Copy { .. } => Some(&step.order),
            _ => None,
        }
    }

    fn new_order_for_text(&self, file: &str) -> Order {
        let model = self.order_to_shrink().unwrap_or_else(|| &self.planned().order);
        // How the model reads its own text file says nothing of this one.
        let recipe = Recipe {
            import: ImportOptions::default(),
            codepage: self.site.flags.codepage.clone(),
            ..model.recipe.clone()
        };
        self.site.new_order(Some(file), recipe, self.source.document().origin.is_bare)
    }

    /// Whether the order has no text yet, and reads the map in the code page that was exported.
    fn could_take_text(&self, order: &Order) -> bool {
        let of_map = &self.source.settings;
        order.text.is_none() && order.recipe.settings(of_map).codepage == of_map.codepage
    }
}

fn with_text(order: &Order, file: &str) -> Order {
    Order { text: Some(file.to_owned()), ..order.clone() }
}
