//! The cases. A leaf's id starts with its file's path here.

mod api {
    mod exports {
        mod positive;
    }
}

mod capture {
    mod bounds {
        mod negative;
    }
    mod modes {
        mod negative;
        mod positive;
    }
    mod replay {
        mod positive;
    }
    mod status {
        mod negative;
        mod positive;
    }
}

mod context {
    mod stack {
        mod negative;
        mod positive;
    }
}

mod graph {
    mod clone {
        mod negative;
        mod positive;
    }
    mod edges {
        mod negative;
        mod positive;
    }
    mod instantiate {
        mod negative;
        mod positive;
    }
    mod launch {
        mod negative;
        mod positive;
    }
    mod lifetime {
        mod negative;
        mod positive;
    }
    mod queries {
        mod negative;
        mod positive;
    }
}

mod memcpy {
    mod drv {
        mod negative;
        mod positive;
    }
    mod symbol {
        mod positive;
    }
}

mod nodes {
    mod adders {
        mod negative;
        mod positive;
    }
    mod empty {
        mod positive;
    }
    mod host {
        mod negative;
        mod positive;
    }
    mod kernel {
        mod negative;
        mod positive;
    }
    mod memset {
        mod negative;
        mod positive;
    }
}
