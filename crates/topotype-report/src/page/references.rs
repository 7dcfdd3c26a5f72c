//! The works that methods cite.

/// The reference of each work that a text cites, as `Burt 1992` or `Burt (1992)`, in alphabetical order.
pub(crate) fn cited_in(text: &str) -> Vec<&'static str> {
    let text = text.replace('(', "");
    let is_cited = |citations: &str| citations.split('|').any(|citation| text.contains(citation));
    WORKS.iter().filter(|(citations, _)| is_cited(citations)).map(|&(_, reference)| reference).collect()
}

/// How each work is cited, with `|` between two ways, and its reference.
#[rustfmt::skip]
const WORKS: &[(&str, &str)] = &[
    ("Airoldi and Carley 2005", "Airoldi EM, Carley KM (2005). Sampling algorithms for pure network topologies. SIGKDD Explorations 7(2), 13."),
    ("Almeida-Neto et al. 2008", "Almeida-Neto M, Guimarães P, Guimarães PR, Loyola RD, Ulrich W (2008). A consistent metric for nestedness analysis in ecological systems. Oikos 117, 1227."),
    ("Almeida-Neto and Ulrich 2011", "Almeida-Neto M, Ulrich W (2011). A straightforward computational approach for measuring nestedness using quantitative matrices. Environmental Modelling & Software 26, 173."),
    ("Barber 2007", "Barber MJ (2007). Modularity and community detection in bipartite networks. Physical Review E 76, 066102."),
    ("Barrat et al. 2004", "Barrat A, Barthélemy M, Pastor-Satorras R, Vespignani A (2004). The architecture of complex weighted networks. PNAS 101, 3747."),
    ("Beckett 2016", "Beckett SJ (2016). Improved community detection in weighted bipartite networks. Royal Society Open Science 3, 140536."),
    ("Benjamini and Hochberg 1995", "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate. Journal of the Royal Statistical Society B 57, 289."),
    ("Blondel et al. 2008", "Blondel VD, Guillaume J-L, Lambiotte R, Lefebvre E (2008). Fast unfolding of communities in large networks. Journal of Statistical Mechanics, P10008."),
    ("Bonacich 1972", "Bonacich P (1972). Factoring and weighting approaches to status scores and clique identification. Journal of Mathematical Sociology 2, 113."),
    ("Borgatti and Everett 2000", "Borgatti SP, Everett MG (2000). Models of core/periphery structures. Social Networks 21, 375."),
    ("Brandes 2001", "Brandes U (2001). A faster algorithm for betweenness centrality. Journal of Mathematical Sociology 25, 163."),
    ("Broder et al. 2000", "Broder A, et al. (2000). Graph structure in the Web. Computer Networks 33, 309."),
    ("Burt 1992", "Burt RS (1992). Structural Holes. Harvard University Press."),
    ("Clauset, Shalizi and Newman 2009", "Clauset A, Shalizi CR, Newman MEJ (2009). Power-law distributions in empirical data. SIAM Review 51, 661."),
    ("Colizza et al. 2006", "Colizza V, Flammini A, Serrano MA, Vespignani A (2006). Detecting rich-club ordering in complex networks. Nature Physics 2, 110."),
    ("Fagiolo 2007", "Fagiolo G (2007). Clustering in complex directed networks. Physical Review E 76, 026107."),
    ("Freedman and Lane 1983", "Freedman D, Lane D (1983). A nonstochastic interpretation of reported significance levels. Journal of Business & Economic Statistics 1, 292."),
    ("Freeman 1977", "Freeman LC (1977). A set of measures of centrality based on betweenness. Sociometry 40, 35."),
    ("Freeman 1979", "Freeman LC (1979). Centrality in social networks: conceptual clarification. Social Networks 1, 215."),
    ("Garlaschelli and Loffredo 2004", "Garlaschelli D, Loffredo MI (2004). Patterns of link reciprocity in directed networks. Physical Review Letters 93, 268701."),
    ("Hedges 1981", "Hedges LV (1981). Distribution theory for Glass's estimator of effect size and related estimators. Journal of Educational Statistics 6, 107."),
    ("Holland and Leinhardt 1970", "Holland PW, Leinhardt S (1970). A method for detecting structure in sociometric data. American Journal of Sociology 76, 492."),
    ("Holm 1979", "Holm S (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics 6, 65."),
    ("Hubert and Arabie 1985", "Hubert L, Arabie P (1985). Comparing partitions. Journal of Classification 2, 193."),
    ("Humphries and Gurney 2008", "Humphries MD, Gurney K (2008). Network 'small-world-ness'. PLoS ONE 3, e2051."),
    ("Krackhardt 1994", "Krackhardt D (1994). Graph theoretical dimensions of informal organizations. In Carley KM, Prietula MJ (eds), Computational Organization Theory, 89."),
    ("Latora and Marchiori 2001", "Latora V, Marchiori M (2001). Efficient behavior of small-world networks. Physical Review Letters 87, 198701."),
    ("Leicht and Newman 2008", "Leicht EA, Newman MEJ (2008). Community structure in directed networks. Physical Review Letters 100, 118703."),
    ("Lind, González and Herrmann 2005", "Lind PG, González MC, Herrmann HJ (2005). Cycles and clustering in bipartite networks. Physical Review E 72, 056127."),
    ("MacKay, Johnson and Sansom 2020", "MacKay RS, Johnson S, Sansom B (2020). How directed is a directed network? Royal Society Open Science 7, 201138."),
    ("Marchiori and Latora 2000", "Marchiori M, Latora V (2000). Harmony in the small-world. Physica A 285, 539."),
    ("Maslov and Sneppen 2002", "Maslov S, Sneppen K (2002). Specificity and stability in topology of protein networks. Science 296, 910."),
    ("Milo et al. 2004", "Milo R, et al. (2004). Superfamilies of evolved and designed networks. Science 303, 1538."),
    ("Muldoon, Bridgeford and Bassett 2016", "Muldoon SF, Bridgeford EW, Bassett DS (2016). Small-world propensity and weighted brain networks. Scientific Reports 6, 22057."),
    ("Newman 2001", "Newman MEJ (2001). Scientific collaboration networks. II. Shortest paths, weighted networks, and centrality. Physical Review E 64, 016132."),
    ("Newman 2002", "Newman MEJ (2002). Assortative mixing in networks. Physical Review Letters 89, 208701."),
    ("Newman 2004", "Newman MEJ (2004). Analysis of weighted networks. Physical Review E 70, 056131."),
    ("Newman, Forrest and Balthrop 2002", "Newman MEJ, Forrest S, Balthrop J (2002). Email networks and the spread of computer viruses. Physical Review E 66, 035101."),
    ("Newman and Girvan 2004", "Newman MEJ, Girvan M (2004). Finding and evaluating community structure in networks. Physical Review E 69, 026113."),
    ("Newman, Strogatz and Watts 2001", "Newman MEJ, Strogatz SH, Watts DJ (2001). Random graphs with arbitrary degree distributions and their applications. Physical Review E 64, 026118."),
    ("Onnela et al. 2005", "Onnela J-P, Saramäki J, Kertész J, Kaski K (2005). Intensity and coherence of motifs in weighted complex networks. Physical Review E 71, 065103."),
    ("Opsahl et al. 2008|Panzarasa and Ramasco 2008", "Opsahl T, Colizza V, Panzarasa P, Ramasco JJ (2008). Prominence and control: the weighted rich-club effect. Physical Review Letters 101, 168702."),
    ("Peixoto 2017", "Peixoto TP (2017). Nonparametric Bayesian inference of the microcanonical stochastic block model. Physical Review E 95, 012317."),
    ("Phipson and Smyth 2010", "Phipson B, Smyth GK (2010). Permutation p-values should never be zero. Statistical Applications in Genetics and Molecular Biology 9, 39."),
    ("Rubinov and Sporns 2010", "Rubinov M, Sporns O (2010). Complex network measures of brain connectivity. NeuroImage 52, 1059."),
    ("Seidman 1983", "Seidman SB (1983). Network structure and minimum degree. Social Networks 5, 269."),
    ("Silva and Costa", "Silva FN, Costa L da F. Identifying complex networks by random walks."),
    ("Telesford et al. 2011", "Telesford QK, Joyce KE, Hayasaka S, Burdette JH, Laurienti PJ (2011). The ubiquity of small-world networks. Brain Connectivity 1, 367."),
    ("Vargha and Delaney 2000", "Vargha A, Delaney HD (2000). A critique and improvement of the CL common language effect size statistics of McGraw and Wong. Journal of Educational and Behavioral Statistics 25, 101."),
    ("Wasserman and Faust 1994", "Wasserman S, Faust K (1994). Social Network Analysis: Methods and Applications. Cambridge University Press."),
    ("Watts and Strogatz 1998", "Watts DJ, Strogatz SH (1998). Collective dynamics of 'small-world' networks. Nature 393, 440."),
    ("Welch 1947", "Welch BL (1947). The generalization of 'Student's' problem when several different population variances are involved. Biometrika 34, 28."),
    ("Westfall and Young 1993", "Westfall PH, Young SS (1993). Resampling-Based Multiple Testing. Wiley."),
    ("Winkler et al. 2014", "Winkler AM, Ridgway GR, Webster MA, Smith SM, Nichols TE (2014). Permutation inference for the general linear model. NeuroImage 92, 381."),
    ("Zhang et al. 2008", "Zhang P, et al. (2008). Clustering coefficient and community structure of bipartite networks. Physica A 387, 6869."),
    ("Zhou and Mondragón 2004", "Zhou S, Mondragón RJ (2004). The rich-club phenomenon in the Internet topology. IEEE Communications Letters 8, 180."),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_measure_has_its_references() {
        let citations = topotype::measure::measures().flat_map(|measure| measure.reference.split("; "));
        for citation in citations.filter(|citation| citation.ends_with(|c: char| c.is_ascii_digit())) {
            assert_eq!(cited_in(citation).len(), 1, "{citation}");
        }
    }
}
