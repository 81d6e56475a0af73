use crate::prelude::*;

/// What a script has beside its own feature.
const COMPANIES: [Row<&[Feature]>; 3] = {
    use Feature::*;
    [
        row("alone", &[Data]),
        row("changed", &[Data, Memset, Host, Clone, Setter, WholeGraph, Destroy]),
        row("captured", &[Data, Memset, Copy, Capture, Event]),
    ]
};

const DEMANDING: [Row<Feature>; 8] = [
    // The model forbids what AMD has forbidden in a capture since then.
    row("offence", Feature::Offence).since(7, 0),
    row("cooperative", Feature::Cooperative).needs(&[Need::CooperativeLaunch]),
    row("array", Feature::Array).needs(&[Need::Arrays]),
    row("peer", Feature::Peer).tags(&[Tag::multigpu]),
    row("launch_attribute", Feature::LaunchAttribute).since(7, 0),
    row("stream_attribute", Feature::StreamAttribute).since(7, 2),
    row("library", Feature::Library).since(7, 2),
    row("green", Feature::Green).since(7, 14),
];

fn ordinary_features() -> Vec<Feature> {
    Feature::OF_CALLS.into_iter().filter(|&it| rows_where(&DEMANDING, |other| other == it).is_empty()).collect()
}

// Generated scripts have made an NVIDIA GPU fault, for a cause that is not known, so these two stay off that platform.
case!(
    /// Each call of a long, generated script gives the code and the outputs that the model does, and its work the same
    /// memory, order and counts.
    #[tags(parity, amd)]
    fn seeded(t: &Test) -> Outcome {
        generate!(t, feature = ordinary_features(), company = COMPANIES);
        play_fixed(t, feature, company)
    }
);

case!(
    /// The same holds with the features that not every machine or version has.
    #[tags(parity, amd)]
    fn demanding(t: &Test) -> Outcome {
        generate!(t, feature = DEMANDING, company = COMPANIES);
        play_fixed(t, feature, company)
    }
);
