#pragma once

#include "mote/fields.hpp"
#include "mote/pose.hpp"

#include <string>
#include <vector>

namespace mote::detail {

/// Walks a field list, checks every value against its range, and collects what has to be bound.
class FieldSurvey final : public Fields {
public:
    template <class Member>
    struct Found {
        Member* member;
        std::string field; ///< "shape/radius"
        bool birthOnly;
    };

    struct FoundInput {
        AnyInput* member;
        std::string field;
        FieldInfo info;
    };

    struct Problem {
        std::string field;
        std::string message; ///< Starts with the field's name.
    };

    std::vector<Problem> problems;
    std::vector<FoundInput> inputs;
    std::vector<Found<AnyPort>> ports;
    std::vector<Found<Raises>> raised;
    std::vector<Found<Follows>> followed;
    std::vector<Found<AnyState>> states;
    bool sharesBatches = true; ///< Every part that it has inspected does.

    /// Walks the fields, and prepares the part if they are valid.
    void inspect(Part& part);
    /// Checks a parameter's value, if its type is one that the framework knows.
    void check(std::string_view name, const Value& value);

private:
    void onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info) override;
    void onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) override;
    void onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                  const FieldInfo& info) override;
    void onGroup(std::string_view name, Visit members, const FieldInfo& info) override;
    void onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) override;
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override;
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override;
    void onPort(std::string_view name, AnyPort& port, const FieldInfo& info) override;
    void onRaises(std::string_view name, Raises& event, const FieldInfo& info) override;
    void onFollows(std::string_view name, Follows& event, const FieldInfo& info) override;
    void onState(std::string_view name, AnyState& state) override;
    void onProblem(std::string_view name, std::string_view message) override;
    [[nodiscard]] bool visitsInternals() const override { return true; }

    [[nodiscard]] std::string field(std::string_view name) const { return m_prefix + std::string{name}; }

    std::string m_prefix;
};

/// Throws `Error` if a number is out of range, and allocates only then.
void checkRange(std::string_view name, const Numbers& value, const FieldInfo& info = {});
void checkPose(const Pose& pose);
void checkQuality(float quality);

} // namespace mote::detail
