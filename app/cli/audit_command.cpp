#include "app/cli/commands.hpp"
#include "app/explain/audit/audit.hpp"
#include "app/formats/json.hpp"

namespace narrowscope {
namespace {

Json audit_json(const Capture& capture, const Audit& audit) {
    Json totals = Json::object();
    for (std::size_t kind = 0; kind < finding_kind_names.size(); ++kind)
        totals[std::string(finding_kind_names[kind])] = audit.totals()[kind];
    const auto finding_json = [&](const Finding& finding) {
        return Json{
            {"kind", name_of(finding.kind)}, {"a", capture.name_of(finding.a)},    {"b", capture.name_of(finding.b)},
            {"frame", finding.frame},        {"first_frame", finding.first_frame}, {"last_frame", finding.last_frame},
            {"severity", finding.severity},  {"point", json_of(finding.point)},    {"text", finding.text}};
    };
    return {{"engine", capture.header().engine},
            {"frames", audit.frames_done()},
            {"contacts", audit.contacts_checked()},
            {"cut_off", capture.is_cut_off()},
            {"totals", totals},
            {"findings", json_list(audit.findings(), finding_json)}};
}

void print_audit(const Capture& capture, const Audit& audit, std::size_t top) {
    fmt::print("{}, {} contacts. {}\n", capture.header().engine, audit.contacts_checked(), audit.summary());
    const std::vector<Finding> findings = audit.findings();
    for (const Finding& finding : std::span(findings).first(std::min(top, findings.size()))) {
        const bool lasts = finding.last_frame > finding.first_frame;
        fmt::print("{:<12} frame {}{}, {} and {}: {}\n", name_of(finding.kind), finding.frame,
                   lasts ? fmt::format(" (from {} to {})", finding.first_frame, finding.last_frame) : "",
                   capture.name_of(finding.a), capture.name_of(finding.b), finding.text);
    }
    if (findings.size() > top) fmt::print("and {} more; see --top and --json\n", findings.size() - top);
}

}  // namespace

Result<Check> audit_command(const AuditArguments& arguments) {
    const Result<Capture::Shared> opened = Capture::open(arguments.file);
    if (!opened) return tl::make_unexpected(opened.error());
    const Capture& capture = **opened;
    Audit audit;
    if (const Result<void> done = audit.advance(capture); !done) return tl::make_unexpected(done.error());
    print_warnings(capture.warnings());
    if (capture.frame_count() == 0) print_warnings(std::array{arguments.file + ": it holds no frames"});
    if (arguments.json)
        fmt::print("{}\n", compact_json(audit_json(capture, audit)));
    else
        print_audit(capture, audit, static_cast<std::size_t>(arguments.top));
    return audit.total() == 0 ? Check::passed : Check::failed;
}

}  // namespace narrowscope
