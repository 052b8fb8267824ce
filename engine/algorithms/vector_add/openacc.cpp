#include "algorithms/common/addition/add_problem.h"

#include "found/openacc_variants.h"

namespace speedlab {
namespace {

template <typename T>
void add(const T* a, const T* b, T* sum, std::size_t count) {
#pragma acc parallel loop gang worker vector present(a[0 : count], b[0 : count], sum[0 : count])
    for (std::size_t i = 0; i < count; ++i) {
        sum[i] = a[i] + b[i];
    }
}

class AccAdd : public AccRun {
public:
    AccAdd(const AccDevice& device, AddProblem& problem) : AccRun(device), problem_(problem) {
        input(problem.a.values.memory());
        input(problem.b.values.memory());
        output(problem.sum.values.memory());
    }

    void execute(Progress& /*progress*/) override {
        withReal(problem_.precision, [this]<typename T>(T) {
            add(problem_.a.values.as<T>().data(), problem_.b.values.as<T>().data(),
                problem_.sum.values.as<T>().data(), problem_.count);
        });
    }

private:
    AddProblem& problem_;
};

} // namespace

AccVariants vectorAddOpenaccVariants() {
    return {{{.algorithm = "vector-add", .name = "directives", .summary = "one parallel loop"},
             runOf<AccAdd, AddProblem>()}};
}

} // namespace speedlab
