-- One row is a feature of a linear regression, solved by Goodnight's sweep.
-- `products` is the matrix of sums of products, row by row. Its last feature is the outcome, and only the
-- entries on and above the diagonal are read. `leverage` times the errors' variance is the coefficient's variance.
create or replace function sentidb_store.least_squares(products float8[])
returns table (feature integer, coefficient float8, leverage float8)
language plpgsql immutable strict parallel safe rows 100
as $$
declare
    size constant integer := sqrt(cardinality(products));
    -- Features that always go together then get wide intervals, and no division by zero.
    ridge constant float8 := 0.001;
    pivot float8;
    factor float8;
    crossing float8[];
    start integer;
begin
    for k in 1 .. size - 1 loop
        pivot := products[(k - 1) * size + k] + ridge;
        crossing := array(
            select products[(least(i, k) - 1) * size + greatest(i, k)] from generate_series(1, size) as i order by i
        );
        for i in 1 .. size loop
            start := (i - 1) * size;
            factor := crossing[i] / pivot;
            for j in i .. size loop
                products[start + j] := products[start + j] - factor * crossing[j];
            end loop;
        end loop;
        for i in 1 .. size loop
            products[(least(i, k) - 1) * size + greatest(i, k)] := crossing[i] / pivot;
        end loop;
        products[(k - 1) * size + k] := -1 / pivot;
    end loop;
    return query select k, products[k * size], -products[(k - 1) * size + k] from generate_series(1, size - 1) as k;
end
$$;
