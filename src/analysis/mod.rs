//! Statistics, each written once over the distribution traits.

mod cholesky;
pub mod comparison;
pub mod dependence;
pub mod drift;
pub mod estimation;
pub mod health;
pub mod intervals;
mod loss;
mod mid_transform;
mod moments;
mod precision;
mod quartiles;
mod robust;
pub mod shape;
mod wasserstein;

pub use loss::{
    box_loss, loss, loss_unsorted, mean_loss, penalised_loss, quantile_loss, rank_error,
};
pub use mid_transform::{mid_transform, mid_transform_variance};
pub use moments::{adjusted_variance, mean, variance};
pub use quartiles::{Outliers, QuartileSummary, Shape, Tail};
pub use robust::{
    mad, mad_fixed, trimmed_mean, trimmed_mean_fixed, winsorised_mean, winsorised_mean_fixed,
};
pub use wasserstein::wasserstein;
