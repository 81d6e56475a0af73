//! Prints a script as a C++ program that needs only HIP.

mod calls;
mod pieces;
mod steps;
mod writer;

use itertools::Itertools;

use super::{Given, Name, Script};
use crate::kernels::{self, Symbol};
use pieces::{Piece, mentions};
use writer::{Variable, Writer, wrapped};

/// The program exits 0 on a right runtime. Otherwise it says what is wrong and exits 1, or crashes.
pub fn print(script: &Script) -> String {
    let mut main = Writer::new(script);
    let used: Vec<Given> = Given::all().filter(|&given| script.uses(given)).collect();
    let stubs = set_up(&mut main, script, &used);
    main.steps(&script.steps, None, true);
    main.line("std::puts(\"passed\");");
    let main = format!("int main() {{\n{}}}\n", main.text());

    let helpers = pieces::helpers(&main);
    let own_headers = ["hip/hip_runtime_api.h", "cstdio", "cstdlib"];
    let extension = ["hipExtModuleLaunchKernel", "hipHccModuleLaunchKernel"].iter().any(|name| mentions(&main, name));
    let headers = helpers.iter().flat_map(|piece| piece.headers.iter().copied()).chain(own_headers);
    let headers =
        headers.chain(extension.then_some("hip/hip_ext.h")).sorted_by_key(|it| (!it.starts_with("hip/"), *it));
    let includes = headers.dedup().map(|header| format!("#include <{header}>\n")).join("");
    let has_code = mentions(&main, "compile");
    let source = if has_code { device_code(script, &main, &stubs) } else { String::new() };
    let helpers: String = helpers.iter().map(|piece: &Piece| piece.text).collect();
    format!("{}{includes}\n{helpers}\n{source}{main}", heading(script, has_code))
}

fn heading(script: &Script, has_code: bool) -> String {
    let about = script.about.iter().map(|text| wrapped("// ", "// ", &writer::commented(text), " ")).join("");
    let rtc = if has_code { " -lhiprtc" } else { "" };
    format!(
        "{about}//    hipcc -std=c++17 repro.cpp{rtc} && ./a.out\n\
         // or g++ -std=c++17 -D__HIP_PLATFORM_AMD__ -I/opt/rocm/include repro.cpp -L/opt/rocm/lib -lamdhip64{rtc}\n"
    )
}

/// Writes the lines that give the given names their meaning. Returns the kernels and variables, with their sizes.
fn set_up(main: &mut Writer, script: &Script, used: &[Given]) -> Vec<(Name, usize)> {
    let own = script.own_kernels.iter().flat_map(|own| &own.names);
    let mut registered: Vec<(Name, usize, String)> =
        own.map(|it| (it.clone(), 1, format!("KERNEL(code, {it})"))).collect();
    for &given in used {
        let name = given.name();
        let c_type = match given {
            Given::Kernel(_) => {
                registered.push((name.clone(), 1, format!("KERNEL(code, {name})")));
                "char*"
            }
            Given::Symbol(symbol) => {
                let is_constant = symbol == Symbol::Constant;
                registered.push((name.clone(), Symbol::BYTES, format!("VARIABLE(code, {name}, {is_constant})")));
                "char*"
            }
            Given::Device | Given::Peer => {
                main.line(&format!("const int {name} = {};", u8::from(given == Given::Peer)));
                "int"
            }
            Given::DeviceCount => {
                main.line(&format!("int {name};"));
                main.line(&format!("CHECK(hipGetDeviceCount(&{name}));"));
                "int"
            }
            Given::HostFunction(_) => "",
            Given::Image => "char*",
        };
        main.variables.insert(name, Variable::of(c_type));
    }
    main.line(&format!("CHECK(hipSetDevice({}));", if used.contains(&Given::Device) { "device" } else { "0" }));
    let image = if used.contains(&Given::Image) {
        main.line("char* image = compile(source);");
        "image"
    } else {
        "compile(source)"
    };
    if !registered.is_empty() {
        main.line(&format!("void** code = register_code({image});"));
    }
    for (name, _, call) in &registered {
        main.variables.insert(name.clone(), Variable::of("char*"));
        main.line(&format!("REGISTER_{call};"));
    }
    registered.into_iter().map(|(name, size, _)| (name, size)).collect()
}

/// The source of the kernels that `main` names, and the addresses by which the host knows them.
fn device_code(script: &Script, main: &str, stubs: &[(Name, usize)]) -> String {
    let own = script.own_kernels.iter().map(|own| own.source.trim().to_owned());
    let source = pieces::kernels(kernels::SOURCE, main).into_iter().chain(own).join("\n");
    let fence =
        (0..).map(|length| "x".repeat(length)).find(|it| !source.contains(&format!("){it}\""))).unwrap_or_default();
    let stubs = stubs.iter().map(|(name, size)| format!("{name}[{size}]")).join(", ");
    let stubs = if stubs.is_empty() { stubs } else { format!("char {stubs};  // What stands for them on the host.\n") };
    format!("const char* source = R\"{fence}(\n{source}\n){fence}\";\n{stubs}\n")
}
